package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.parquet.thrift.ThriftWriter;

/** How many dictionary pages, or data pages of either version, a chunk has in one encoding. */
public record PageEncodingCount(boolean dictionaryPage, Encoding encoding, int count) {
    /** The bytes of three small fields and a stop. */
    static final int SHORTEST = 7;

    static PageEncodingCount read(ThriftReader in) {
        boolean dictionaryPage = false;
        Encoding encoding = Encoding.PLAIN;
        int count = 0;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.PageEncodingStats.PAGE_TYPE -> dictionaryPage = in.readInt() == Tags.PageType.DICTIONARY;
                case Tags.PageEncodingStats.ENCODING -> encoding = Encoding.of(in.readInt());
                case Tags.PageEncodingStats.COUNT -> count = in.readInt();
                default -> in.skip(tag);
            }
        }
        return new PageEncodingCount(dictionaryPage, encoding, count);
    }

    void write(ThriftWriter out) {
        out.beginStructElement();
        out.writeNumber(
                Tags.PageEncodingStats.PAGE_TYPE, dictionaryPage ? Tags.PageType.DICTIONARY : Tags.PageType.DATA);
        out.writeNumber(Tags.PageEncodingStats.ENCODING, encoding.id());
        out.writeNumber(Tags.PageEncodingStats.COUNT, count);
        out.endStruct();
    }
}
