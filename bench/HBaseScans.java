// HBase's side of hbase_scans.py; cell_scans.cc states the commands.
//
//   HBaseScans FOLDER CELLS_FILE FAMILY...

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.Filter;
import org.apache.hadoop.hbase.filter.FuzzyRowFilter;
import org.apache.hadoop.hbase.filter.ParseFilter;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.io.hfile.LruBlockCache;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.Pair;

final class HBaseScans {
  private static final int BLOCK_SIZE = 64 << 10;
  private static final List<byte[]> KEYS = new ArrayList<>();

  public static void main(String[] arguments) throws IOException {
    List<String> families = Arrays.asList(arguments).subList(2, arguments.length);
    HRegion[] regions = {
      create(arguments[0], families, DataBlockEncoding.NONE),
      create(arguments[0], families, DataBlockEncoding.ROW_INDEX_V1)};
    load(arguments[1], regions);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = in.readLine()) != null; ) {
      // After the common fields come the region to use, and how many threads share a scan.
      String[] command = line.split("\t", -1);
      boolean check = command[2].equals("check");
      HRegion region = regions[Integer.parseInt(command[3])];
      boolean isGet = command[0].equals("get");
      List<byte[]> keys = !isGet ? List.of()
          : Files.readAllLines(Path.of(command[1])).stream().map(Bytes::toBytes).toList();
      int threads = Integer.parseInt(command[4]);
      long start = System.nanoTime();
      long sum = isGet ? get(region, keys, check) : IntStream.range(0, threads).parallel()
          .mapToLong(i -> scan(region, command[1], i, threads, check)).sum();
      System.out.println((System.nanoTime() - start) / 1e9 + " " + sum);
    }
    System.exit(0);
  }

  /** Uncompressed, with ROW Bloom filters, and a block cache that holds all of it. */
  private static HRegion create(String folder, List<String> families, DataBlockEncoding encoding)
      throws IOException {
    return Region.create(folder, families.stream().map(name ->
        ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes(name))
            .setDataBlockEncoding(encoding).setBlocksize(BLOCK_SIZE).build()).toList(),
        new LruBlockCache(1L << 30, BLOCK_SIZE));
  }

  /** Each row is its key and a count of cells; each cell is its family, qualifier and value. */
  private static void load(String path, HRegion[] regions) throws IOException {
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(path)))) {
      for (int size; (size = in.read()) >= 0; ) {
        Put put = new Put(in.readNBytes(size));
        for (int cells = in.read(); cells > 0; cells--) {
          put.addColumn(field(in), field(in), 0, field(in));
        }
        KEYS.add(put.getRow());
        for (HRegion region : regions) region.put(put);
      }
    }
    for (HRegion region : regions) region.flush(true);
    System.gc();
  }

  private static byte[] field(DataInputStream in) throws IOException {
    return in.readNBytes(in.read());
  }

  private static long scan(HRegion region, String filter, int share, int shares, boolean check) {
    Scan scan = new Scan().setReadType(Scan.ReadType.PREAD).setLoadColumnFamiliesOnDemand(true);
    if (share > 0) scan.withStartRow(KEYS.get(KEYS.size() * share / shares));
    if (share + 1 < shares) scan.withStopRow(KEYS.get(KEYS.size() * (share + 1) / shares));
    long[] sum = {0};
    try {
      if (!filter.isEmpty()) scan.setFilter(parse(filter));
      Region.scan(region, scan, cells -> {
        sum[0] += sum(cells, check);
        return true;
      });
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
    return sum[0];
  }

  private static Filter parse(String text) throws IOException {
    if (!text.startsWith("FuzzyRowFilter")) return new ParseFilter().parseFilterString(text);
    String[] quoted = text.split("'");
    byte[] mask = Bytes.toBytes(quoted[3].replace('0', '\0').replace('1', '\1'));
    return new FuzzyRowFilter(List.of(new Pair<>(Bytes.toBytes(quoted[1]), mask)));
  }

  private static long get(HRegion region, List<byte[]> keys, boolean check) throws IOException {
    long sum = 0;
    for (byte[] key : keys) sum += sum(region.get(new Get(key), false), check);
    return sum;
  }

  private static long sum(List<Cell> cells, boolean check) {
    long sum = 0;
    for (Cell cell : cells) sum += check ? checksum(cell) : cell.getValueLength();
    return sum;
  }

  private static long checksum(Cell cell) {
    CRC32 crc = new CRC32();
    crc.update(CellUtil.cloneRow(cell));
    crc.update(CellUtil.cloneFamily(cell));
    crc.update(CellUtil.cloneQualifier(cell));
    crc.update(CellUtil.cloneValue(cell));
    return crc.getValue();
  }
}
