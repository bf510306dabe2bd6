package io.propolis.cli.registry;

import picocli.CommandLine.Command;

@Command(
    name = "registry",
    description = "Copy a schema registry's schemas to where from_confluent reads them.",
    subcommands = PullCommand.class)
public final class RegistryCommand {}
