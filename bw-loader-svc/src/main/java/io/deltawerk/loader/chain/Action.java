package io.deltawerk.loader.chain;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.deltawerk.client.http.Coded;
import io.deltawerk.client.source.SetupOrder;
import io.deltawerk.client.warehouse.FileLoad;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a step does. Runs store it as JSON, so these names are a stored format. Paths are absolute. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(Action.Work.class), @JsonSubTypes.Type(Action.FileWork.class),
    @JsonSubTypes.Type(Action.SystemCommand.class), @JsonSubTypes.Type(Action.Decide.class),
    @JsonSubTypes.Type(Action.AwaitFile.class), @JsonSubTypes.Type(Action.Approval.class),
    @JsonSubTypes.Type(Action.Subchain.class), @JsonSubTypes.Type(Action.Raise.class)
})
public sealed interface Action {
    /** Its key in a model file. */
    String key();

    String detail();

    /** Whether it only waits, and so takes no place among the parallel steps. */
    default boolean idles() {
        return this instanceof AwaitFile || this instanceof Approval;
    }

    /** Whether a run may do it once more without being asked, as it has no effect outside the warehouse. */
    default boolean isInternal() {
        return this instanceof Work || this instanceof FileWork || this instanceof Decide;
    }

    /**
     * What a command of the same name does, for each of some objects in turn.
     *
     * @param names may be {@link #ALL}, where the command takes no name too
     * @param olderThan for a clean-up or a compression
     */
    record Work(
            Kind kind,
            List<String> names,
            boolean full,
            List<String> where,
            @Nullable String source,
            @Nullable Duration olderThan)
            implements Action {
        public static final String ALL = "all";

        public enum Kind implements Coded {
            COLLECT,
            LOAD,
            DTP,
            ACTIVATE,
            CHANGERUN,
            ROLLUP,
            COMPRESS,
            CLEANUP,
            RECONCILE,
            REPAIR,
            HUB
        }

        @Override
        public String key() {
            return kind.code();
        }

        @Override
        public String detail() {
            return (names.isEmpty() ? "nothing in this model" : String.join(", ", names))
                    + (full ? ", full" : "")
                    + (where.isEmpty() ? "" : " where " + SetupOrder.describe(where));
        }
    }

    record FileWork(String dataSource, String file, FileLoad how) implements Action {
        @Override
        public String key() {
            return Work.Kind.LOAD.code();
        }

        @Override
        public String detail() {
            return dataSource + " from " + file;
        }
    }

    /** {@code exits} count as success, if the output matches {@code has} and not {@code lacks}. */
    record SystemCommand(
            List<String> arguments,
            String folder,
            List<Integer> exits,
            @Nullable String has,
            @Nullable String lacks) implements Action {
        public static final List<String> SHELL = List.of("/bin/sh", "-c");

        @Override
        public String key() {
            return "command";
        }

        @Override
        public String detail() {
            return String.join(
                    " ",
                    arguments.subList(
                            Collections.indexOfSubList(arguments, SHELL) == 0 ? SHELL.size() : 0, arguments.size()));
        }
    }

    /** It takes the first branch whose formula holds, or else {@link #OTHERWISE}. */
    record Decide(Map<String, String> branches) implements Action {
        public static final String OTHERWISE = "otherwise";

        @Override
        public String key() {
            return "decide";
        }

        @Override
        public String detail() {
            return branches.entrySet().stream()
                    .map(each -> each.getKey() + ": " + each.getValue())
                    .collect(joining("; "));
        }
    }

    record AwaitFile(String file) implements Action {
        @Override
        public String key() {
            return "wait-for";
        }

        @Override
        public String detail() {
            return file;
        }
    }

    record Approval(String detail) implements Action {
        @Override
        public String key() {
            return "approval";
        }
    }

    record Subchain(String chain) implements Action {
        @Override
        public String key() {
            return "chain";
        }

        @Override
        public String detail() {
            return chain;
        }
    }

    record Raise(String event) implements Action {
        @Override
        public String key() {
            return "raise";
        }

        @Override
        public String detail() {
            return event;
        }
    }
}
