package dev.aftermath.deployment;

import io.quarkus.builder.item.SimpleBuildItem;

/** The registry of targets exists. A static-init step that adds targets consumes this. */
public final class TargetsBuildItem extends SimpleBuildItem {}
