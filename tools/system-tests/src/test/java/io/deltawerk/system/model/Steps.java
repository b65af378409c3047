package io.deltawerk.system.model;

import java.util.ArrayList;
import java.util.List;

/** Random steps in a new landscape and in a model of it. */
interface Steps {
    /** What was done, for the message of a failure. */
    final class Journal {
        private final List<String> entries = new ArrayList<>();

        void add(String entry) {
            entries.add(entry);
        }

        String lastEntries() {
            return String.join("\n", entries.subList(Math.max(0, entries.size() - 25), entries.size()));
        }
    }

    void step();

    void compare();

    Journal journal();
}
