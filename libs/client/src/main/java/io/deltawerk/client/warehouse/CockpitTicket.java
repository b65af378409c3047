package io.deltawerk.client.warehouse;

/** Signs one browser in to the cockpit. */
public record CockpitTicket(String ticket) {}
