package io.deltawerk.client.warehouse;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * The requests of a load. A call returns it only if all of them ended green.
 *
 * @param notes what is not in the targets yet, and the command that brings it
 */
public record LoadResult(String dataSource, List<Request> requests, List<String> notes) {
    public boolean allGreen() {
        return requests.stream().allMatch(request -> request.status() == Request.Status.GREEN);
    }

    public String failures() {
        return requests.stream()
                .filter(request -> request.status() != Request.Status.GREEN)
                .map(Request::describeFailure)
                .collect(joining("\n"));
    }

    public LoadResult then(LoadResult later) {
        return new LoadResult(
                dataSource,
                Stream.concat(requests.stream(), later.requests.stream()).toList(),
                Stream.concat(notes.stream(), later.notes.stream()).distinct().toList());
    }

    public LoadResult withoutNotes() {
        return new LoadResult(dataSource, requests, List.of());
    }
}
