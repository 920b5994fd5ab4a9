package dev.marquetry.bench;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * One task in the words of each contender, and how to tell that it was done. The check compares named facts, such as
 * "row count": those that the input calls for, and those of the output.
 */
interface Job {
    /** The name of the file or folder that the job writes. */
    String outputName();

    List<String> marquetryArguments(Path input, Path output);

    String duckDbStatement(Path input, Path output, String codec);

    /** Python in which {@code pl}, {@code source}, {@code target} and {@code codec} are defined. */
    String polarsStatement();

    /** The facts of a right output, the most basic first. */
    Map<String, String> expectedFacts(DuckDb database, Path input) throws SQLException;

    Map<String, String> actualFacts(DuckDb database, Path output) throws SQLException;
}
