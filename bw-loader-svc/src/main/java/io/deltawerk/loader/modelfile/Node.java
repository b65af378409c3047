package io.deltawerk.loader.modelfile;

import static java.util.stream.Collectors.joining;

import io.deltawerk.schemas.Refusal;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;
import tools.jackson.dataformat.yaml.YAMLParser;

/**
 * A value in a model file, with its place.
 *
 * @param key under which it stands; for an item, that of its list
 * @param token a scalar's type, or the start of a map or list
 * @param text a scalar as it is written, so that 0010 keeps its zeros
 */
record Node(String file, int line, String key, JsonToken token, String text, List<Node> children) {
    private static final YAMLMapper YAML = new YAMLMapper();
    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,49}");

    /** One for each document in the file. */
    static List<Node> parse(String file, Reader content) {
        try (JsonParser yaml = YAML.createParser(content)) {
            List<Node> documents = new ArrayList<>();
            while (yaml.nextToken() != null) {
                documents.add(read(file, yaml, "", yaml.currentTokenLocation().getLineNr()));
            }
            return documents;
        } catch (JacksonException e) {
            String cause = String.valueOf(e.getOriginalMessage());
            // The YAML parser's own position is that of the fault, and the last that it names.
            int line = Pattern.compile("line (\\d+), column")
                    .matcher(cause)
                    .results()
                    .map(found -> Integer.parseInt(found.group(1)))
                    .reduce((first, later) -> later)
                    .orElse(1);
            throw new Fault(
                    file,
                    line,
                    ("This is no YAML: %s. Check the indentation, and put a formula in quotes if it "
                                    + "has a comma, a colon or a #.")
                            .formatted(cause.lines()
                                    .filter(each -> !each.startsWith(" "))
                                    .collect(joining(", "))));
        }
    }

    private static Node read(String file, JsonParser yaml, String key, int line) {
        JsonToken token = yaml.currentToken();
        if (((YAMLParser) yaml).isCurrentAlias()) {
            throw new Fault(
                    file, line, "An alias is not read. Write the value out, or share rules as a transformation.");
        }
        if (yaml.getTypeId() != null) {
            throw new Fault(file, line, "YAML reads a leading ! as a tag. Put the formula in quotes.");
        }
        if (token.isScalarValue()) {
            return new Node(file, line, key, token, token == JsonToken.VALUE_NULL ? "" : yaml.getString(), List.of());
        }
        Map<String, Node> entries = new LinkedHashMap<>();
        while (!yaml.nextToken().isStructEnd()) {
            int childLine = yaml.currentTokenLocation().getLineNr();
            if (token == JsonToken.START_ARRAY) {
                entries.put(Integer.toString(entries.size()), read(file, yaml, key, childLine));
            } else {
                String name = yaml.currentName();
                yaml.nextToken();
                Node twin = entries.put(name.toLowerCase(Locale.ROOT), read(file, yaml, name, childLine));
                if (twin != null) {
                    throw new Fault(
                            file, childLine, "'%s' stands in line %d already. Keep one.".formatted(name, twin.line));
                }
            }
        }
        return new Node(file, line, key, token, "", List.copyOf(entries.values()));
    }

    boolean isMap() {
        return token == JsonToken.START_OBJECT;
    }

    boolean isList() {
        return token == JsonToken.START_ARRAY;
    }

    Optional<Node> find(String name) {
        return children.stream()
                .filter(child -> isMap() && child.key.equals(name))
                .findFirst();
    }

    boolean has(String name) {
        return find(name).isPresent();
    }

    Node get(String name) {
        return find(name).orElseThrow(() -> fault("'%s' lacks '%s'. Add it.".formatted(key, name)));
    }

    /** The entries of a map or the items of a list; none if it is absent. */
    List<Node> all(String name) {
        return find(name).map(Node::children).orElse(List.of());
    }

    /** The same, but a single value stands for a list of one. */
    List<Node> oneOrMore(String name) {
        return find(name)
                .map(value -> value.isList() || value.isMap() ? value.children : List.of(value))
                .orElse(List.of());
    }

    /** The items of a list. */
    List<String> texts() {
        return children.stream().map(Node::text).toList();
    }

    List<String> texts(String name) {
        return find(name).map(Node::texts).orElse(List.of());
    }

    @Nullable
    String text(String name) {
        return find(name).map(Node::text).orElse(null);
    }

    boolean is(String name, String value) {
        return value.equalsIgnoreCase(text(name));
    }

    Optional<Integer> number(String name) {
        return find(name).map(number -> new BigDecimal(number.text).intValueExact());
    }

    Optional<Duration> time(String name) {
        return find(name).map(Node::asTime);
    }

    Duration asTime() {
        if (!text.matches("(?i)\\d{1,5}[smhd]")) {
            throw fault("'%s' is not a time such as 90s, 15m, 12h or 7d. Change it.".formatted(text));
        }
        return DurationStyle.SIMPLE.parse(text);
    }

    /** Its text, as the name of something that is no field. */
    String object() {
        return name(text).toLowerCase(Locale.ROOT);
    }

    /** Its key, as the name of a field. */
    String keyAsField() {
        return name(key).toUpperCase(Locale.ROOT);
    }

    /** Its text, as the name of a field. */
    String field() {
        return name(text).toUpperCase(Locale.ROOT);
    }

    /** Its key, as the name of a target, a DTP or a source. */
    String keyAsObject() {
        return name(key).toLowerCase(Locale.ROOT);
    }

    /** Refuses keys that mean nothing where it stands. */
    void refuse(String why, Collection<String> keys) {
        for (Node child : children) {
            if (keys.contains(child.key)) {
                throw child.fault("'%s' does not go with %s. Remove it.".formatted(child.key, why));
            }
        }
    }

    /** Gives a refusal this place. */
    <T> T at(Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal e) {
            throw fault(e.getMessage());
        }
    }

    Fault fault(String causeAndRemedy) {
        return new Fault(file, line, causeAndRemedy);
    }

    JsonNode toJson() {
        JsonNodeFactory json = JsonNodeFactory.instance;
        if (isMap()) {
            ObjectNode object = json.objectNode();
            children.forEach(child -> object.set(child.key, child.toJson()));
            return object;
        }
        if (isList()) {
            return json.arrayNode().addAll(children.stream().map(Node::toJson).toList());
        }
        if (token.isNumeric() && text.matches("-?\\d+(\\.\\d+)?")) {
            return text.contains(".") ? json.numberNode(new BigDecimal(text)) : json.numberNode(new BigInteger(text));
        }
        if (token == JsonToken.VALUE_NULL) {
            return json.nullNode();
        }
        return token.isBoolean() ? json.booleanNode(token == JsonToken.VALUE_TRUE) : json.stringNode(text);
    }

    private String name(String spelled) {
        if (!NAME.matcher(spelled).matches()) {
            throw fault(
                    "'%s' is no name. Use a letter, then up to 49 letters, digits and underscores.".formatted(spelled));
        }
        return spelled;
    }

    Node having(List<Node> others) {
        return new Node(file, line, key, token, text, others);
    }
}
