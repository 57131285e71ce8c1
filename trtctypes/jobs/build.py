"""From a model to an engine."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..errors import NotSupportedError, ParseError
from ..native.library import library
from ..onnxfile.graph import Model
from ..onnxfile.source import ModelSource
from ..owned.building import ProgressCallback
from ..owned.config import BuilderConfig
from ..owned.parser import OnnxParser
from ..owned.vetting import NO_PLUGIN_LAYERS
from ..paths import Path, check_output, full_path, replacing
from ..values.build import BuildResult
from ..values.flags import BuilderFlag
from ..values.profiles import Inputs
from .opening import Plugins, new_parser, open_model


def build(
    model: ModelSource,
    output: Path | None = None,
    *,
    inputs: Inputs = None,
    profiles: Sequence[Inputs] = (),
    workspace_limit: int | str | None = None,
    optimization_level: int | None = None,
    refit: bool = False,
    strip_weights: bool = False,
    version_compatible: bool = False,
    flags: Iterable[BuilderFlag | str] = (),
    compute_capabilities: Iterable[str | float] | str | float | None = None,
    timing_cache: Path | None = None,
    strongly_typed: bool = False,
    plugins: Plugins = None,
    progress: ProgressCallback | None = None,
    model_path: Path | None = None,
) -> Any:
    """Build an engine. Returns its bytes, or with `output` writes it and returns a BuildResult.

    `inputs` has an Input for each dynamic input, by name or by position; `profiles` has several
    such sets. `flags` are BuilderFlag members or their names, such as "fp16". `timing_cache` is
    a file that is read if it exists, and written after the build.
    """
    if inputs is not None and profiles:
        raise ValueError("Give inputs for one profile, or profiles for several, but not both.")
    if isinstance(inputs, list) and inputs and all(isinstance(each, Mapping) for each in inputs):
        profiles = inputs
    profiles = profiles or [inputs]
    opened = open_model(model, model_path, plugins, profiles)
    taken = opened.files.paths + [full_path(each) for each in _listed(plugins)]
    cache = None if timing_cache is None else check_output(timing_cache, taken)
    target = None if output is None else check_output(output, [*taken, *filter(None, [cache])])
    switches = {
        "REFIT": refit or (strip_weights and library().is_rtx),  # or RTX could not restore them
        "STRIP_PLAN": strip_weights,
        "VERSION_COMPATIBLE": version_compatible,
    }

    with new_parser(None, strongly_typed) as (builder, network, parser):
        with builder.create_builder_config() as config:
            for flag in (*_listed(flags), *(name for name, on in switches.items() if on)):
                config.set_flag(flag)
            _configure(config, workspace_limit, optimization_level, compute_capabilities, cache)
            _parse(parser, opened)
            if version_compatible:
                config.set_plugins_to_serialize(parser.get_used_vc_plugin_libraries())
            for profile in profiles:
                config.add_optimization_profile(network, profile)
            if target is None:
                engine = builder.build_serialized_network(network, config, progress)
            else:
                size = builder.build_to_file(network, config, target, progress)
            if cache:
                with replacing(cache) as file:
                    file.write(config.get_timing_cache())
            if target is None:
                return engine
            specs = tuple(tuple(profile.values()) for profile in config.profiles)
            return BuildResult(
                target, size, network.inputs, network.outputs, specs, parser.warnings
            )


def _listed(items: Any) -> list[Any]:
    return [items] if isinstance(items, (str, os.PathLike, BuilderFlag)) else list(items or ())


def _configure(
    config: BuilderConfig, workspace: Any, level: int | None, targets: Any, cache: str | None
) -> None:
    if workspace is not None:
        config.workspace_limit = workspace
    if level is not None:
        config.optimization_level = level
    if targets is not None:
        config.compute_capabilities = targets
    if cache and os.path.exists(cache):
        with open(cache, "rb") as file:
            config.set_timing_cache(file)
    elif cache:
        config.set_timing_cache()


def _parse(parser: OnnxParser, model: Model) -> None:
    try:
        parser.parse(model)
    except ParseError as error:
        for diagnostic in error.diagnostics:
            if NO_PLUGIN_LAYERS in diagnostic.reason:
                raise NotSupportedError(f"The model cannot be built: {diagnostic}") from None
        raise
