package io.propolis.json.option;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.TableException;
import io.propolis.core.path.PathStep;
import io.propolis.core.table.Spelling;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.write.JsonStyle;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The properties that only JSON has, checked against the table's columns. Immutable. */
public final class JsonOptions implements JsonStyle {
  public static final String ENCODING = "serialization.encoding";

  private enum BinaryFormat {
    BASE64,
    RAWSTRING
  }

  private final Table table;
  private final @Nullable Respeller respeller;
  private final Layout layout;
  private final List<PathStep> rows;
  private final Map<Column, List<PathStep>> paths;
  private final @Nullable Column unmappedColumn;

  private final Charset charset;

  private final boolean explicitNull;
  private final boolean rawBinary;
  private final boolean stringifies;
  private final boolean ignoresExtraKeys;
  private final boolean nullsEmptyLines;

  public JsonOptions(Table table) {
    this(table, null);
  }

  public JsonOptions(Table table, @Nullable Respeller respeller) {
    this.respeller = respeller;
    this.table = table;
    TableProperties properties = table.properties();
    properties.refuseManifest();
    String rowsPath = properties.get(TableProperties.ROWS);
    rows =
        rowsPath == null
            ? Collections.emptyList()
            : ColumnPaths.parse(properties, TableProperties.ROWS, rowsPath);
    Layout given =
        properties.getChoice(TableProperties.LAYOUT, Layout.AUTO, EnumSet.allOf(Layout.class));
    layout = given == Layout.AUTO && rowsPath != null ? Layout.DOCUMENT : given;
    paths = Collections.unmodifiableMap(ColumnPaths.of(properties, table.row()));
    ColumnType string = ColumnType.of(Kind.STRING);
    unmappedColumn =
        properties.getColumn(
            TableProperties.UNMAPPED_COLUMN, table.row(), ColumnType.map(string, string));
    for (Column column : paths.keySet()) {
      if (column == unmappedColumn || column == table.errorColumn()) {
        throw new TableException(
            "Column " + column + " cannot have a path, as it is the error or unmapped column");
      }
    }

    charset = charset(properties);

    explicitNull = properties.getBoolean("explicit.null", false);
    rawBinary =
        properties.getChoice(
                "json.binary.format", BinaryFormat.BASE64, EnumSet.allOf(BinaryFormat.class))
            == BinaryFormat.RAWSTRING;
    stringifies = properties.getBoolean("json.stringify.complex.fields", true);
    ignoresExtraKeys = properties.getBoolean("text.ignore.extra.fields", true);
    nullsEmptyLines = properties.getBoolean("text.null.empty.line", false);
  }

  private static Charset charset(TableProperties properties) {
    String name = properties.get(ENCODING);
    try {
      return name == null ? UTF_8 : Charset.forName(name.trim());
    } catch (IllegalArgumentException e) {
      throw properties.wrong(
          ENCODING,
          "there is no such charset. Did you mean "
              + Spelling.nearest(String.valueOf(name), Charset.availableCharsets().keySet())
              + "?");
    }
  }

  public Table table() {
    return table;
  }

  public @Nullable Respeller respeller() {
    return respeller;
  }

  public Layout layout() {
    return layout;
  }

  /** The way from a document to its records; empty if the documents are the records. */
  public List<PathStep> rows() {
    return rows;
  }

  public Map<Column, List<PathStep>> paths() {
    return paths;
  }

  public @Nullable Column unmappedColumn() {
    return unmappedColumn;
  }

  /** Whether a column or field takes the key of its name, and is not filled in some other way. */
  public boolean takesKey(Column field) {
    return field != unmappedColumn && field != table.errorColumn() && !paths.containsKey(field);
  }

  public Charset charset() {
    return charset;
  }

  /** Whether ASCII text, line ends included, is the same bytes in the table's charset. */
  public boolean charsetExtendsAscii() {
    byte[] ascii = new byte[0x7f - ' ' + 1];
    for (int i = 0; i < ascii.length; i++) {
      ascii[i] = (byte) (i == 0 ? '\n' : ' ' + i - 1);
    }
    return new String(ascii, charset).equals(new String(ascii, US_ASCII));
  }

  public boolean stringifiesContainers() {
    return stringifies;
  }

  public boolean ignoresExtraKeys() {
    return ignoresExtraKeys;
  }

  public boolean nullsEmptyLines() {
    return nullsEmptyLines;
  }

  @Override
  public String keyOf(Column field) {
    return table.keys().keyOf(field.name());
  }

  @Override
  public boolean writesNullFields(Column struct) {
    return explicitNull;
  }

  @Override
  public boolean writesBinaryAsText() {
    return rawBinary;
  }

  @Override
  public boolean writesOnlyAscii() {
    return !charset.equals(UTF_8);
  }
}
