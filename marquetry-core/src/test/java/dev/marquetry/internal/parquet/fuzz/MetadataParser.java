package dev.marquetry.internal.parquet.fuzz;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.bloom.BloomFilter;
import dev.marquetry.internal.parquet.encoding.Pages;
import dev.marquetry.internal.parquet.footer.ColumnIndex;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.FooterFixtures;
import dev.marquetry.internal.parquet.footer.OffsetIndex;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.schema.Column;
import java.io.IOException;
import java.util.List;

/** Reads a Thrift structure, and asks it for everything that it parses lazily. */
@SuppressWarnings("ReturnValueIgnored") // Only what the calls throw matters.
enum MetadataParser implements FuzzTarget.Parser {
    PAGE_HEADER,
    FOOTER,
    OFFSET_INDEX,
    COLUMN_INDEX,
    BLOOM;

    @Override
    public void parse(ByteSource input, Arena arena) {
        switch (this) {
            case PAGE_HEADER -> PageHeader.read(input.array(), input.position(), input.remaining());
            case FOOTER -> visit(Footer.read(FooterFixtures.input(Pages.bytes(input)), arena));
            case OFFSET_INDEX -> OffsetIndex.read(input);
            case COLUMN_INDEX -> visit(ColumnIndex.read(input));
            case BLOOM -> BloomFilter.read(input).mightContain(input.array(), 0, input.position());
        }
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        return switch (this) {
            case PAGE_HEADER -> MetadataSeeds.pageHeaders();
            case FOOTER -> List.of(MetadataSeeds.file());
            case OFFSET_INDEX -> List.of(MetadataSeeds.offsetIndex());
            case COLUMN_INDEX -> List.of(MetadataSeeds.columnIndex());
            case BLOOM -> List.of(Pages.written(BloomFilter.forDistinctValues(1, Pages.arena())::write));
        };
    }

    private static void visit(Footer footer) {
        footer.keyValues();
        footer.writer().carriesDeltaPrefixAcrossPages();
        footer.schema().toString();
        footer.schema().columns().forEach(Column::order);
        for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
            footer.sortingColumns(rowGroup);
            for (Column column : footer.schema().columns()) {
                footer.chunk(rowGroup, column.index());
            }
        }
    }

    private static void visit(ColumnIndex index) {
        for (int page = 0; page < index.pageCount(); page++) {
            index.min(page);
            index.max(page);
            index.nullCount(page);
            index.nanCount(page);
        }
    }
}
