package io.deltawerk.loader.cockpit;

import io.deltawerk.client.Addresses;
import io.deltawerk.platform.web.TokenFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.http.CacheControl;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Serves the cockpit's files. They hold no data, so they need no token; the pages then call the API with one. */
@Component
final class CockpitPages implements WebMvcConfigurer, HandlerInterceptor, TokenFilter.OpenPaths {
    private static final String PATH = Addresses.COCKPIT_PATH;
    /** Should markup ever get into a page, it could neither run nor send anything. */
    private static final String POLICY =
            "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private static final Pattern OPEN = Pattern.compile("/|/cockpit|/cockpit(/[\\w-]+)*/([\\w-]+(\\.[\\w-]+)*)?");

    @Override
    public boolean contain(String path) {
        return OPEN.matcher(path).matches();
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        Map.of(
                        "lib/lit/",
                        "META-INF/resources/webjars/lit-html/3.3.2/",
                        "lib/echarts/",
                        "META-INF/resources/webjars/echarts/5.3.1/dist/",
                        "",
                        "cockpit/")
                .forEach((path, folder) -> registry.addResourceHandler(PATH + path + "**")
                        .addResourceLocations("classpath:/" + folder)
                        .setCacheControl(CacheControl.noCache()));
    }

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        registry.addRedirectViewController("/", PATH);
        registry.addRedirectViewController("/cockpit", PATH);
        registry.addViewController(PATH).setViewName("forward:" + PATH + "index.html");
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).addPathPatterns(PATH + "**");
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        response.setHeader("Content-Security-Policy", POLICY);
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Referrer-Policy", "no-referrer");
        return true;
    }
}
