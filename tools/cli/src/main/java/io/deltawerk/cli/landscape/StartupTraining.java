package io.deltawerk.cli.landscape;

import com.sun.net.httpserver.HttpServer;
import io.deltawerk.cli.Main;
import io.deltawerk.cli.output.Shell;
import io.deltawerk.client.Addresses;
import io.deltawerk.client.Station;
import io.deltawerk.client.launch.DataFolder;
import io.deltawerk.client.source.UpdateMode;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/**
 * Run once by {@code ./deltawerk} while the JVM records the classes that it loads, which makes every command start
 * faster. It prints a status from a server of its own. The argument is an empty folder.
 */
public final class StartupTraining {
    private StartupTraining() {}

    public static void main(String[] args) throws IOException {
        Station station = Station.of(Station.Kind.OUTBOX, "11", 1, "note").in(UpdateMode.QUEUED, "warehouse", 1L);
        byte[] status = JsonMapper.shared().writeValueAsBytes(List.of(station));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream body = exchange.getResponseBody()) {
                body.write(status);
            }
        });
        server.start();
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        JsonMapper.shared().writeValue(new DataFolder(Path.of(args[0])).addressesFile(), Addresses.of(url, "", "", 0));
        Main.run(Shell.ofProcess(), "--help");
        for (String format : List.of("table", "csv", "json")) {
            Main.run(Shell.ofProcess(), "status", "--data", args[0], "--format", format);
        }
        System.exit(0);
    }
}
