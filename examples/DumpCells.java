// Writes every cell of an HBase table as the JSON lines that `zebra import --format cells` reads.
//
//   java -cp "$(hbase classpath)" DumpCells.java TABLE > cells.jsonl

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileWriter;
import java.io.IOException;
import java.io.Writer;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

public class DumpCells {
  public static void main(String[] arguments) throws IOException {
    try (Connection connection = ConnectionFactory.createConnection();
        Table table = connection.getTable(TableName.valueOf(arguments[0]));
        ResultScanner results = table.getScanner(everything());
        Writer out = new BufferedWriter(new FileWriter(FileDescriptor.out))) {
      dump(results, out);
    }
  }

  static Scan everything() {
    return new Scan().readAllVersions().setAllowPartialResults(true).setCacheBlocks(false);
  }

  static void dump(Iterable<Result> results, Writer out) throws IOException {
    for (Result result : results) {
      for (Cell cell : result.rawCells()) {
        out.write("{\"row\":" + json(CellUtil.cloneRow(cell))
            + ",\"family\":" + json(CellUtil.cloneFamily(cell))
            + ",\"qualifier\":" + json(CellUtil.cloneQualifier(cell))
            + ",\"timestamp\":" + cell.getTimestamp()
            + ",\"value\":" + json(CellUtil.cloneValue(cell)) + "}\n");
      }
    }
  }

  private static String json(byte[] bytes) {
    return '"' + Bytes.toStringBinary(bytes).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
