import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Query;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.Filter;
import org.apache.hadoop.hbase.filter.ParseFilter;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.StoreScanner;

/**
 * Answers each line of JSON with one: loads a region, or gives the results of a scan, a get or a
 * dump. Bytes travel as Latin-1 text.
 */
public final class Judge {
  private static HRegion region;

  public static void main(String[] arguments) throws Exception {
    // A lazy seek shows a filter the start of the scan as if it were a row.
    Method lazySeek = StoreScanner.class.getDeclaredMethod("enableLazySeekGlobally", boolean.class);
    lazySeek.setAccessible(true);
    lazySeek.invoke(null, false);

    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    out.println("ready");
    for (String line; (line = in.readLine()) != null; ) {
      JsonObject request = JsonParser.parseString(line).getAsJsonObject();
      JsonObject reply = new JsonObject();
      try {
        reply.add("answer", switch (request.get("do").getAsString()) {
          case "load" -> load(arguments[0], request);
          case "scan" -> scan(request);
          case "get" -> get(request);
          default -> dump();
        });
      } catch (IOException | RuntimeException error) {
        reply.addProperty("error", error + " at " + error.getStackTrace()[0]);
      }
      out.println(reply);
    }
    System.exit(0);
  }

  static byte[] bytes(JsonElement text) {
    return text.getAsString().getBytes(StandardCharsets.ISO_8859_1);
  }

  private static JsonElement load(String folder, JsonObject request) throws IOException {
    if (region != null) region.close(true);
    List<ColumnFamilyDescriptor> families = new ArrayList<>();
    request.getAsJsonObject("families").entrySet().forEach(family -> families.add(
        ColumnFamilyDescriptorBuilder.newBuilder(bytes(new JsonPrimitive(family.getKey())))
            .setMaxVersions(family.getValue().getAsInt()).setBlocksize(256).build()));
    region = Region.create(folder, families, null);
    for (JsonElement item : request.getAsJsonArray("cells")) {
      JsonArray cell = item.getAsJsonArray();
      region.put(new Put(bytes(cell.get(0))).addColumn(
          bytes(cell.get(1)), bytes(cell.get(2)), cell.get(3).getAsLong(), bytes(cell.get(4))));
    }
    if (request.get("flush").getAsBoolean()) region.flush(true);
    return new JsonArray();
  }

  private static JsonElement scan(JsonObject request) throws IOException {
    Scan scan = new Scan();
    if (request.has("start")) {
      scan.withStartRow(bytes(request.get("start")), request.get("include_start").getAsBoolean());
    }
    if (request.has("stop")) {
      scan.withStopRow(bytes(request.get("stop")), request.get("include_stop").getAsBoolean());
    }
    scan.setReversed(request.has("reversed"));
    if (request.has("versions")) scan.readVersions(request.get("versions").getAsInt());
    if (request.has("time_range")) scan.setTimeRange(time(request, 0), time(request, 1));
    select(request, scan, scan::addFamily, scan::addColumn);
    if (request.has("batch")) scan.setBatch(request.get("batch").getAsInt());

    // The limit is the client's to apply, and counts rows.
    long[] rowsLeft = {request.has("limit") ? request.get("limit").getAsLong() : Long.MAX_VALUE};
    Cell[] last = {null};
    JsonArray results = new JsonArray();
    Region.scan(region, scan, cells -> {
      boolean newRow = last[0] == null || !CellUtil.matchingRows(last[0], cells.get(0));
      if (newRow && rowsLeft[0]-- == 0) return false;
      last[0] = cells.get(0);
      results.add(json(cells));
      return true;
    });
    return results;
  }

  private static JsonElement get(JsonObject request) throws IOException {
    Get get = new Get(bytes(request.get("row")));
    if (request.has("versions")) get.readVersions(request.get("versions").getAsInt());
    if (request.has("time_range")) get.setTimeRange(time(request, 0), time(request, 1));
    select(request, get, get::addFamily, get::addColumn);
    Result result = region.get(get);
    JsonArray results = new JsonArray();
    if (!result.isEmpty()) results.add(json(result.listCells()));
    return results;
  }

  private static JsonElement dump() throws IOException {
    List<Result> results = new ArrayList<>();
    Region.scan(region, DumpCells.everything(), cells -> results.add(Result.create(cells)));
    StringWriter lines = new StringWriter();
    DumpCells.dump(results, lines);
    return new JsonPrimitive(lines.toString());
  }

  private static long time(JsonObject request, int end) {
    return request.getAsJsonArray("time_range").get(end).getAsLong();
  }

  private static void select(JsonObject request, Query query, Consumer<byte[]> addFamily,
      BiConsumer<byte[], byte[]> addColumn) throws IOException {
    query.setLoadColumnFamiliesOnDemand(false);
    if (request.has("columns")) {
      for (JsonElement item : request.getAsJsonArray("columns")) {
        JsonArray column = item.getAsJsonArray();
        if (column.size() == 1) {
          addFamily.accept(bytes(column.get(0)));
        } else {
          addColumn.accept(bytes(column.get(0)), bytes(column.get(1)));
        }
      }
    }
    if (request.has("filter")) {
      JsonElement filter = request.get("filter");
      query.setFilter(filter.isJsonArray()
          ? Filters.build(filter, request.has("reversed")) : parse(filter));
    }
  }

  private static Filter parse(JsonElement text) throws IOException {
    try {
      return new ParseFilter().parseFilterString(bytes(text));
    } catch (RuntimeException error) {
      throw new IOException("unparsed", error);
    }
  }

  private static JsonArray json(List<Cell> cells) {
    JsonArray result = new JsonArray();
    for (Cell cell : cells) {
      JsonArray fields = new JsonArray();
      fields.add(new String(CellUtil.cloneRow(cell), StandardCharsets.ISO_8859_1));
      fields.add(new String(CellUtil.cloneFamily(cell), StandardCharsets.ISO_8859_1));
      fields.add(new String(CellUtil.cloneQualifier(cell), StandardCharsets.ISO_8859_1));
      fields.add(cell.getTimestamp());
      fields.add(new String(CellUtil.cloneValue(cell), StandardCharsets.ISO_8859_1));
      result.add(fields);
    }
    return result;
  }
}
