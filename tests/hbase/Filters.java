import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.filter.*;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.Pair;

/** Builds HBase's own filters from [name, argument...], with the arguments of Zebra's language. */
final class Filters {
  private final JsonArray call;
  private final boolean reversed;
  private int next = 1;

  private Filters(JsonArray call, boolean reversed) {
    this.call = call;
    this.reversed = reversed;
  }

  static Filter build(JsonElement call, boolean reversed) {
    return new Filters(call.getAsJsonArray(), reversed).build();
  }

  private Filter build() {
    return switch (call.get(0).getAsString()) {
      case "RowFilter" -> new RowFilter(op(), comparator());
      case "PrefixFilter" -> Corrected.prefix(bytes());
      case "InclusiveStopFilter" -> new InclusiveStopFilter(bytes());
      case "FuzzyRowFilter" -> Corrected.fuzzy(each(() -> new Pair<>(bytes(), bytes())));
      case "MultiRowRangeFilter" -> reversed ? Corrected.forReversal(ranges()) : ranges();
      case "RandomRowFilter" -> keeping(set());
      case "PageFilter" -> new PageFilter(number());
      case "FamilyFilter" -> new FamilyFilter(op(), comparator());
      case "QualifierFilter" -> new QualifierFilter(op(), comparator());
      case "ColumnPrefixFilter" -> Corrected.columnPrefix(bytes());
      case "MultipleColumnPrefixFilter" -> Corrected.columnPrefixes(each(this::bytes));
      case "ColumnRangeFilter" -> Corrected.columnRange(end(), flag(), end(), flag());
      case "ColumnPaginationFilter" -> call.get(2).getAsJsonPrimitive().isString()
          ? Corrected.pagination(number(), bytes())
          : new ColumnPaginationFilter(number(), number());
      case "ColumnCountGetFilter" -> new ColumnCountGetFilter(number());
      case "FirstKeyOnlyFilter" -> new FirstKeyOnlyFilter();
      case "FirstKeyValueMatchingQualifiersFilter" ->
          new FirstKeyValueMatchingQualifiersFilter(set());
      case "ValueFilter" -> new ValueFilter(op(), comparator());
      case "ColumnValueFilter" -> new ColumnValueFilter(bytes(), bytes(), op(), comparator());
      case "SingleColumnValueFilter" ->
          withFlags(new SingleColumnValueFilter(bytes(), bytes(), op(), comparator()));
      case "SingleColumnValueExcludeFilter" ->
          withFlags(new SingleColumnValueExcludeFilter(bytes(), bytes(), op(), comparator()));
      case "DependentColumnFilter" -> call.size() > 4
          ? new DependentColumnFilter(bytes(), bytes(), flag(), op(), comparator())
          : new DependentColumnFilter(bytes(), bytes(), more() && flag());
      case "TimestampsFilter" -> new TimestampsFilter(each(() -> (long) number()));
      case "KeyOnlyFilter" -> new KeyOnlyFilter(more() && flag());
      case "AllFilters" -> new FilterList(FilterList.Operator.MUST_PASS_ALL, each(this::member));
      case "AnyFilter" -> new FilterList(FilterList.Operator.MUST_PASS_ONE, each(this::member));
      case "SKIP" -> Corrected.skip(member());
      case "WHILE" -> Corrected.whileMatch(member());
      default -> throw new AssertionError(call);
    };
  }

  private MultiRowRangeFilter ranges() {
    return call.size() > 2 && call.get(2).getAsJsonPrimitive().isBoolean()
        ? new MultiRowRangeFilter(
            each(() -> new MultiRowRangeFilter.RowRange(bytes(), flag(), bytes(), flag())))
        : new MultiRowRangeFilter(each(this::bytes).toArray(byte[][]::new));
  }

  private ByteArrayComparable comparator() {
    String whole = take().getAsString();
    String[] parts = whole.split(":", 2);
    byte[] operand = latin1(parts[1]);
    return switch (parts[0]) {
      case "long" -> new LongComparator(Long.parseLong(parts[1]));
      case "decimal" -> new BigDecimalComparator(new BigDecimal(parts[1]));
      case "bitand" -> new BitComparator(operand, BitComparator.BitwiseOp.AND);
      case "bitor" -> new BitComparator(operand, BitComparator.BitwiseOp.OR);
      case "bitxor" -> new BitComparator(operand, BitComparator.BitwiseOp.XOR);
      case "null" -> new NullComparator();
      case "binarycomponent" -> {
        String[] place = parts[1].split(":", 2);
        yield new BinaryComponentComparator(latin1(place[1]), Integer.parseInt(place[0]));
      }
      case "regexbytes" -> {
        RegexStringComparator regex = new RegexStringComparator(parts[1]);
        regex.setCharset(StandardCharsets.ISO_8859_1);
        yield regex;
      }
      default -> ParseFilter.createComparator(latin1(whole));
    };
  }

  /** A RandomRowFilter takes no seed, so it is told how the draws fell. */
  private static Filter keeping(Set<byte[]> rows) {
    return new RandomRowFilter(0) {
      @Override
      public boolean filterRowKey(Cell cell) {
        setChance(rows.contains(CellUtil.cloneRow(cell)) ? 2 : -1);
        return super.filterRowKey(cell);
      }
    };
  }

  private Filter withFlags(SingleColumnValueFilter filter) {
    if (more()) {
      filter.setFilterIfMissing(flag());
      filter.setLatestVersionOnly(flag());
    }
    return filter;
  }

  private <T> List<T> each(java.util.function.Supplier<T> item) {
    List<T> items = new ArrayList<>();
    while (more()) items.add(item.get());
    return items;
  }

  private Set<byte[]> set() {
    Set<byte[]> set = new TreeSet<>(Bytes.BYTES_COMPARATOR);
    set.addAll(each(this::bytes));
    return set;
  }

  private byte[] end() {
    byte[] end = bytes();
    return end.length == 0 ? null : end;
  }

  private static byte[] latin1(String text) { return text.getBytes(StandardCharsets.ISO_8859_1); }
  private boolean more() { return next < call.size(); }
  private JsonElement take() { return call.get(next++); }
  private byte[] bytes() { return Judge.bytes(take()); }
  private boolean flag() { return take().getAsBoolean(); }
  private int number() { return take().getAsInt(); }
  private CompareOperator op() { return ParseFilter.createCompareOperator(bytes()); }
  private Filter member() { return build(take(), reversed); }
}
