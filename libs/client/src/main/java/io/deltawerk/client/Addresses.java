package io.deltawerk.client;

/**
 * Where the parts of a landscape listen.
 *
 * @param jdbc the warehouse's database, without its password
 * @param pid the process that serves {@code url}
 * @param odata below which the OData services lie
 * @param registry the schema registry
 */
public record Addresses(
        String url, String kafka, String jdbc, long pid, String openapi, String odata, String registry) {
    public static final String ODATA_PATH = "/sap/opu/odata/sap/";
    public static final String REGISTRY_PATH = "/registry";
    public static final String COCKPIT_PATH = "/cockpit/";

    public static Addresses of(String url, String kafka, String jdbc, long pid) {
        return new Addresses(url, kafka, jdbc, pid, url + "/api/v1/openapi", url + ODATA_PATH, url + REGISTRY_PATH);
    }
}
