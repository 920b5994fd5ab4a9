/** Makes and judges Parquet files with parquet-java and DuckDB. Nothing here uses the code under test. */
package dev.marquetry.oracle;
