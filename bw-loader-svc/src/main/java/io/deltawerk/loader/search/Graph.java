package io.deltawerk.loader.search;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import io.deltawerk.client.trace.Found;
import io.deltawerk.schemas.field.Field;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** All metadata, and what is made of what. */
final class Graph {
    record Name(Found.Type type, String name) {
        Name field(String field) {
            return new Name(Found.Type.FIELD, name + "." + field);
        }
    }

    record Link(Name from, Name to, String how) {}

    /** {@code owner} is itself, but for a field. */
    record Entry(Name name, String text, Name owner) {}

    private final Map<Name, Entry> entries = new LinkedHashMap<>();
    private final SetMultimap<Name, Link> into = LinkedHashMultimap.create();
    private final SetMultimap<Name, Link> outOf = LinkedHashMultimap.create();

    Name add(Found.Type type, String name, String text, Collection<Field> fields) {
        Name object = new Name(type, name);
        entries.putIfAbsent(object, new Entry(object, text, object));
        fields.forEach(field -> entries.putIfAbsent(
                object.field(field.name()), new Entry(object.field(field.name()), field.description(), object)));
        return object;
    }

    /** Leaves out a link to or from what it does not have. */
    void link(Name from, Name to, String how) {
        if (entries.containsKey(from) && entries.containsKey(to)) {
            Link link = new Link(from, to, how);
            into.put(to, link);
            outOf.put(from, link);
        }
    }

    Collection<Entry> entries() {
        return entries.values();
    }

    Entry entry(Name name) {
        return requireNonNull(entries.get(name));
    }

    /** Nearest first. That of an object leaves out the fields that filters and checks read. */
    List<Link> upstream(Name name) {
        return walk(
                name,
                name.type() == Found.Type.FIELD
                        ? into
                        : Multimaps.filterValues(into, link -> link.from().type() != Found.Type.FIELD),
                Link::from);
    }

    List<Link> downstream(Name name) {
        return walk(name, outOf, Link::to);
    }

    private static List<Link> walk(Name start, SetMultimap<Name, Link> links, Function<Link, Name> farEnd) {
        return Streams.stream(Traverser.<Name>forGraph(
                                name -> links.get(name).stream().map(farEnd).toList())
                        .breadthFirst(start))
                .flatMap(name -> links.get(name).stream())
                .toList();
    }
}
