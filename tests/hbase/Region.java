import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.Durability;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.RegionInfoBuilder;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.hfile.BlockCache;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.RegionScanner;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.apache.hadoop.hbase.wal.WALFactory;

/** One HBase region in this process, on the local disk. It opens no socket. */
final class Region {
  private static final Configuration CONFIGURATION;
  private static int count = 0;

  static {
    CONFIGURATION = HBaseConfiguration.create();
    CONFIGURATION.setBoolean("hbase.regionserver.hlog.enabled", false);
    CONFIGURATION.setBoolean("hbase.hregion.memstore.mslab.enabled", false);
    CONFIGURATION.setLong("hbase.hregion.memstore.flush.size", Long.MAX_VALUE / 8);
  }

  private Region() {}

  static HRegion create(String folder, List<ColumnFamilyDescriptor> families, BlockCache cache)
      throws IOException {
    TableDescriptor table = TableDescriptorBuilder.newBuilder(TableName.valueOf("t" + count++))
        .setColumnFamilies(families).setDurability(Durability.SKIP_WAL).build();
    RegionInfo info = RegionInfoBuilder.newBuilder(table.getTableName()).build();
    Path root = new Path("file://" + folder);
    CommonFSUtils.setRootDir(CONFIGURATION, root);
    HRegion region = HRegion.createHRegion(
        info, root, CONFIGURATION, table, new WALFactory(CONFIGURATION, "wal").getWAL(info), false);
    region.setBlockCache(cache);
    region.initialize();
    return region;
  }

  /** Shows `take` each result, in a list that is then reused, for as long as it returns true. */
  static void scan(HRegion region, Scan scan, Predicate<List<Cell>> take) throws IOException {
    try (RegionScanner scanner = region.getScanner(scan)) {
      List<Cell> cells = new ArrayList<>();
      for (boolean more = true; more; cells.clear()) {
        more = scanner.nextRaw(cells);
        if (!cells.isEmpty() && !take.test(cells)) return;
      }
    }
  }
}
