package dev.marquetry.internal.partition;

import static dev.marquetry.internal.partition.Keys.SCHEMA;
import static dev.marquetry.internal.partition.Keys.partitioner;
import static dev.marquetry.internal.partition.Keys.paths;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionKeyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            K                     | k                   | k               | false | true
            k=k                   | k                   | k               | false | true
            `ship mode`           | "ship mode"         | ship mode       | false | true
            "f(x)"                | "f(x)"              | f(x)            | false | true
            user.born             | user.born           | user.born       | false | false
            id=_id                | id=_id              | id              | false | false
            ab="a=b"              | ab="a=b"            | ab              | false | false
            MONTH ( us )          | month(us)           | us_month        | true  | false
            us_month=month(us)    | month(us)           | us_month        | true  | false
            "a b" = day(us)       | "a b"=day(us)       | a b             | true  | false
            year(user.born)       | year(user.born)     | user.born_year  | true  | false
            bucket(16, "f(x)")    | bucket(16,"f(x)")   | f(x)_bucket     | true  | false
            truncate(2,k)         | truncate(2,k)       | k_trunc         | true  | false
            """)
    void readsKeys(String typed, String spec, String folder, boolean transform, boolean replacesColumn) {
        PartitionKey key = PartitionKey.parse(typed, SCHEMA);

        assertThat(key.spec())
                .isEqualTo(spec)
                .isEqualTo(PartitionKey.parse(spec, SCHEMA).spec());
        assertThat(key.folderName()).isEqualTo(folder);
        assertThat(key.isTransform()).isEqualTo(transform);
        assertThat(key.replacesColumn()).isEqualTo(replacesColumn);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dat                  | the nearest name is date
            user                 | such as user.born
            visits.page          | outside any list or map
            shape                | no folder names for its type
            week(date)           | is not a partition key
            month(date)x         | is not a partition key
            bucket(k)            | is not a partition key
            a=b=k                | is not a partition key
            bucket(k,8)          | must start with a whole number
            truncate(0,k)        | must start with a whole number
            month(k)             | month takes a date or a timestamp, but column k is
            hour(date)           | hour takes a timestamp
            bucket(8,double)     | bucket takes no boolean, floating-point
            truncate(8,date)     | truncate takes an integer
            _id                  | as in NAME=_id
            ".x"=k               | readers skip
            =k                   | readers skip
            "a=b"                | must be written a%3Db
            a/b=k                | must be written a%2Fb
            year(date)           | would hide the column Date_Year
            us=day(us)           | would hide the column us
            int=k                | would hide the column int
            day(us);day(us)      | both name their folders us_day
            x=day(us);X=k        | both name their folders X
            """)
    void refusesKeys(String typed, String message) {
        assertThatThrownBy(() -> partitioner(typed.split(";", -1)))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.kind()).isEqualTo(Failure.Kind.USAGE));
    }

    /** The hashes are those of the Iceberg specification's appendix. */
    @ParameterizedTest
    @CsvSource({
        "int, 34, 2017239379",
        "long, 34, 2017239379",
        "uint, 34, 2017239379",
        "price, 14.20, -500754589",
        "wide, 14.20, -500754589",
        "loose, 14.20, -500754589",
        "date, 2017-11-16, -653330422",
        "time, 22:31:08, -662762989",
        "ms, 2017-11-16 22:31:08, -2047944441",
        "us, 2017-11-16T14:31:08-08:00, -2047944441",
        "us, 2017-11-16 22:31:08.000001, -1207196810",
        "ns, 2017-11-16 22:31:08.000001001, -1207196810",
        "int96, 2017-11-16 22:31:08.000001001, -1207196810",
        "k, iceberg, 1210000089",
        "uuid, f79c3e09-677c-4bbd-a479-3f349cb785e7, 1488055340",
        "bytes, \\x00\\x01\\x02\\x03, -188683207"
    })
    void hashesAsIcebergDoes(String column, String value, int hash) {
        for (int buckets : new int[] {Integer.MAX_VALUE, 10}) {
            assertThat(paths(partitioner("bucket(" + buckets + "," + column + ")"), value))
                    .containsExactly(column + "_bucket=" + (hash & Integer.MAX_VALUE) % buckets);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            year(us)           | 2017-12-31T23:30:00-01:00     | us_year=2018
            y=year(date)       | 0033-04-03                    | y=0033
            month(date)        | 1969-12-31                    | date_month=1969-12
            month(ms)          | 2024-02-29 23:59:59.999       | ms_month=2024-02
            month(int96)       | 1500-01-31 00:00:00           | int96_month=1500-01
            day(date)          | 2017-11-16                    | date_day=2017-11-16
            day(ns)            | 1969-12-31 23:59:59.999999999 | ns_day=1969-12-31
            hour(us)           | 1969-12-31 23:59:59.999999    | us_hour=1969-12-31-23
            hour(int96)        | 2017-11-06 02:31:08           | int96_hour=2017-11-06-02
            truncate(10,int)   | 1                             | int_trunc=0
            truncate(10,long)  | -1                            | long_trunc=-10
            truncate(10,long)  | -9223372036854775808          | long_trunc=-9223372036854775810
            truncate(10,uint)  | 4294967295                    | uint_trunc=4294967290
            truncate(10,ulong) | 18446744073709551615          | ulong_trunc=18446744073709551610
            truncate(50,price) | 10.65                         | price_trunc=10.50
            truncate(50,wide)  | -0.05                         | wide_trunc=-0.50
            truncate(3,k)      | iceberg                       | k_trunc=ice
            truncate(9,k)      | ice                           | k_trunc=ice
            truncate(2,k)      | é😀z                          | k_trunc=é😀
            truncate(2,bytes)  | abc                           | bytes_trunc=YWI%3D
            """)
    void transformsAsIcebergDoes(String key, String value, String folder) {
        assertThat(paths(partitioner(key), value, null))
                .containsExactly(folder, folder.substring(0, folder.indexOf('=')) + "=__HIVE_DEFAULT_PARTITION__");
    }
}
