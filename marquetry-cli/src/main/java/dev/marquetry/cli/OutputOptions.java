package dev.marquetry.cli;

import dev.marquetry.Job;
import java.util.LinkedHashMap;
import java.util.Map;

/** The options that say where and how a job writes. */
final class OutputOptions {
    private final Option output;
    private final Map<OutputOption, Option> settings = new LinkedHashMap<>();
    private final Option allowLoss;
    private final Option verify;
    private final Option dryRun;

    OutputOptions(Syntax syntax) {
        output = syntax.required(
                "OUTPUT",
                "A name that ends in .parquet or .arrow is one file; any other is a folder.",
                "-o",
                "--output");
        for (OutputOption setting : OutputOption.values()) {
            settings.put(setting, setting.declare(syntax));
        }
        allowLoss = syntax.flag(
                "Let a rewrite in place drop rows or columns, and let data be replaced by nothing.", "--allow-loss");
        verify = syntax.flag("Compare the output with the input before it is published.", "--verify");
        dryRun = syntax.flag("Print what would be needed and deleted, and write nothing.", "--dry-run");
    }

    String output() {
        return output.text();
    }

    boolean isDryRun() {
        return dryRun.isSet();
    }

    Job apply(Job job) {
        for (Map.Entry<OutputOption, Option> setting : settings.entrySet()) {
            if (setting.getValue().isGiven()) {
                job = setting.getValue().apply(job, setting.getKey()::set);
            }
        }
        return job.allowLoss(allowLoss.isSet()).verify(verify.isSet());
    }
}
