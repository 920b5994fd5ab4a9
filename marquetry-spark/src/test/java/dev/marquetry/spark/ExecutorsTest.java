package dev.marquetry.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.SparkConf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecutorsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {"local 1", "local[3] 3", "local[4,2] 4", "yarn 1", "local-cluster[2,1,1024] 0"})
    void theDefaultParallelismDoesNotDivideTheMemory(String master, int cores) {
        SparkConf settings = new SparkConf(false).setMaster(master).set("spark.default.parallelism", "200");

        assertThat(Executors.coresOf(settings)).isEqualTo(cores);
    }
}
