package io.deltawerk.loader.model;

import io.deltawerk.client.warehouse.Request;
import io.deltawerk.platform.sums.Summation;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.field.Structure;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** A DSO or a cube of the model. */
public sealed interface Target {
    String name();

    /** The DataSource that its rows come from, directly or through a DSO. */
    DataSource dataSource();

    /** Whose requests it reads: a DSO's, or under the DataSource's name the PSA's. */
    String input();

    Request.Layer layer();

    /** All that decides its content. Stored data belongs to exactly one definition. */
    String definition();

    Structure structure();

    /** The fields that identify a row, or a group of facts. */
    List<String> key();

    /** The DataSource's fields that it holds unchanged, so that their selections can be found in it. */
    List<String> selectable();

    /** The DataSource's fields that it cannot do without. */
    List<String> needs();

    /** The same target for another version of its DataSource, which must have all that it {@link #needs}. */
    Target on(DataSource version);

    default boolean readsPsa() {
        return input().equals(dataSource().name());
    }

    /** A standard DSO: the newest values of each row, and a log of how they changed. */
    record Dso(String name, DataSource dataSource, List<String> key) implements Target {
        @Override
        public String input() {
            return dataSource.name();
        }

        @Override
        public Request.Layer layer() {
            return Request.Layer.DSO;
        }

        @Override
        public String definition() {
            return "DSO from %s, key %s".formatted(input(), new TreeSet<>(key));
        }

        @Override
        public Structure structure() {
            return dataSource.structure();
        }

        @Override
        public List<String> selectable() {
            return structure().names();
        }

        @Override
        public List<String> needs() {
            return key;
        }

        @Override
        public Target on(DataSource version) {
            return new Dso(name, version, key);
        }
    }

    /** An InfoCube: sums of key figures by characteristics. */
    record Cube(String name, DataSource dataSource, String input, Summation summation, Map<String, String> rules)
            implements Target {
        @Override
        public Request.Layer layer() {
            return Request.Layer.CUBE;
        }

        @Override
        public String definition() {
            return "cube from %s, characteristics %s, key figures %s, rules %s"
                    .formatted(
                            input,
                            new TreeSet<>(summation.characteristics()),
                            new TreeSet<>(summation.keyFigures()),
                            new TreeMap<>(rules));
        }

        @Override
        public Structure structure() {
            return summation.structure();
        }

        @Override
        public List<String> key() {
            return summation.characteristics();
        }

        @Override
        public List<String> selectable() {
            return key().stream().filter(field -> !rules.containsKey(field)).toList();
        }

        @Override
        public List<String> needs() {
            return summation.reads();
        }

        @Override
        public Target on(DataSource version) {
            return new Cube(
                    name,
                    version,
                    input,
                    new Summation(version.structure(), key(), summation.keyFigures(), rules),
                    rules);
        }
    }
}
