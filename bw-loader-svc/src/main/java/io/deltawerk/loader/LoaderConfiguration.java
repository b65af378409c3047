package io.deltawerk.loader;

import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.ModelReader;
import io.deltawerk.loader.model.Replicas;
import io.deltawerk.platform.PlatformConfiguration;
import io.deltawerk.schemas.catalog.Catalog;
import java.nio.file.Path;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.FullyQualifiedAnnotationBeanNameGenerator;
import org.springframework.context.annotation.Import;

/** The beans of the loader. Their names are qualified, so that the three services can share a context. */
@Configuration(proxyBeanMethods = false)
@Import(PlatformConfiguration.class)
@EnableConfigurationProperties(LoaderProperties.class)
@ComponentScan(nameGenerator = FullyQualifiedAnnotationBeanNameGenerator.class)
public class LoaderConfiguration {

    @Bean
    Model model(Replicas replicas, LoaderProperties properties) {
        Catalog catalog = replicas.catalog();
        String folder = properties.model();
        return folder == null || folder.isEmpty()
                ? ModelReader.shipped(catalog)
                : ModelReader.read(Path.of(folder), catalog);
    }
}
