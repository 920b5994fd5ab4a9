package dev.marquetry.internal.dataset;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Schema;
import java.util.List;
import java.util.Map;

/**
 * What a program says of the rows that it is going to write, in place of a footer.
 *
 * @param categories by column, for those that the footer keys call categorical and whose categories are known
 */
public record Declaration(Schema schema, List<KeyValue> footerKeys, Map<Integer, Categories> categories) {}
