import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.PrivateCellUtil;
import org.apache.hadoop.hbase.client.ClientUtil;
import org.apache.hadoop.hbase.filter.*;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.Pair;

/** HBase's filters, changed only for the faults that docs/hbase.md lists. */
final class Corrected {
  private Corrected() {}

  static Filter skip(Filter inner) {
    return new SkipFilter(inner) {
      @Override
      public void setReversed(boolean reversed) {
        inner.setReversed(reversed);
      }
    };
  }

  static Filter whileMatch(Filter inner) {
    return new WhileMatchFilter(inner) {
      @Override
      public void setReversed(boolean reversed) {
        inner.setReversed(reversed);
      }
    };
  }

  /** Leaves out each prefix that starts with another. */
  static Filter columnPrefixes(List<byte[]> prefixes) {
    return new MultipleColumnPrefixFilter(prefixes.stream()
        .filter(p -> prefixes.stream().noneMatch(q -> q.length < p.length && Bytes.startsWith(p, q)))
        .toArray(byte[][]::new)) {
      @Override
      public Cell getNextCellHint(Cell cell) {
        return reversed ? nowhere(cell) : super.getNextCellHint(cell);
      }
    };
  }

  static Filter columnPrefix(byte[] bytes) {
    return new ColumnPrefixFilter(bytes) {
      @Override
      public Cell getNextCellHint(Cell cell) {
        return reversed ? nowhere(cell) : super.getNextCellHint(cell);
      }
    };
  }

  static Filter columnRange(byte[] min, boolean includeMin, byte[] max, boolean includeMax) {
    return new ColumnRangeFilter(min, includeMin, max, includeMax) {
      @Override
      public Cell getNextCellHint(Cell cell) {
        return reversed ? nowhere(cell) : super.getNextCellHint(cell);
      }
    };
  }

  static Filter pagination(int count, byte[] qualifier) {
    return new ColumnPaginationFilter(count, qualifier) {
      @Override
      public Cell getNextCellHint(Cell cell) {
        return reversed ? nowhere(cell) : super.getNextCellHint(cell);
      }
    };
  }

  static Filter prefix(byte[] bytes) {
    return new PrefixFilter(bytes) {
      @Override
      public Cell getNextCellHint(Cell cell) {
        if (!reversed) return super.getNextCellHint(cell);
        byte[] above = ClientUtil.calculateTheClosestNextRowKeyForPrefix(bytes);
        return unlessThere(cell, PrivateCellUtil.createFirstOnRow(above));
      }
    };
  }

  /** Closes an open stop above every key, since HBase would search as if it lay below them. */
  static Filter forReversal(MultiRowRangeFilter filter) {
    byte[] top = Bytes.createMaxByteArray(100);
    return new MultiRowRangeFilter(new ArrayList<>(filter.getRowRanges().stream()
        .map(range -> range.getStopRow().length > 0 ? range : new MultiRowRangeFilter.RowRange(
            range.getStartRow(), range.isStartRowInclusive(), top, true))
        .toList()));
  }

  static Filter fuzzy(List<Pair<byte[], byte[]>> patterns) {
    return new FuzzyRowFilter(patterns) {
      private boolean exhausted = false;

      @Override
      public boolean filterAllRemaining() {
        return exhausted || super.filterAllRemaining();
      }

      @Override
      public Cell getNextCellHint(Cell cell) {
        // Where there is no hint, an AND list fails on null.
        if (!reversed) return Objects.requireNonNullElse(super.getNextCellHint(cell), cell);
        byte[] above = patterns.stream()
            .map(pattern -> matchBelow(CellUtil.cloneRow(cell), pattern.getFirst(), pattern.getSecond()))
            .filter(Objects::nonNull).map(ClientUtil::calculateTheClosestNextRowKeyForPrefix)
            .max(Bytes.BYTES_COMPARATOR).orElse(null);
        exhausted = above == null;
        return exhausted ? nowhere(cell) : unlessThere(cell, PrivateCellUtil.createFirstOnRow(above));
      }
    };
  }

  /** Tries each place at which a match could first be lower than the row; the last is nearest. */
  private static byte[] matchBelow(byte[] row, byte[] key, byte[] mask) {
    byte[] match = key.clone();
    for (int i = 0; i < key.length; i++) {
      if (mask[i] == 1) match[i] = (byte) 0xFF;
    }
    byte[] nearest = null;
    for (int i = 0; i < key.length; i++) {
      if (mask[i] == 1) match[i] = (byte) (row[i] - 1);
      if (Byte.compareUnsigned(match[i], row[i]) < 0) nearest = match.clone();
      if (mask[i] == 0 && key[i] != row[i]) break;
      match[i] = row[i];
    }
    return nearest;
  }

  /** A reversed scan that is sent to the start of its current row never leaves it. */
  private static Cell unlessThere(Cell cell, Cell hint) {
    return CellUtil.matchingRows(cell, hint) ? nowhere(cell) : hint;
  }

  /** A reversed scan follows no hint within a row, but an OR list drops the cells after one. */
  private static Cell nowhere(Cell cell) {
    return PrivateCellUtil.createLastOnRow(cell);
  }
}
