package io.deltawerk.client.source;

import com.fasterxml.jackson.annotation.JsonProperty;

/** One step from a version of a DataSource to the next. */
public record FieldChange(Action action, FieldSpec field) {
    public enum Action {
        @JsonProperty("add")
        ADD,
        @JsonProperty("hide")
        HIDE
    }
}
