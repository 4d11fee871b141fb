"""Builds an index from the shards embedded in the objects that Bazel compiles."""

# Bazel 9 has no built-in CcInfo, and only defs.bzl exports it in every rules_cc version.
load("@rules_cc//cc:defs.bzl", "CcInfo")

XrefInfo = provider(
    doc = "The inputs for an index of a target and its transitive dependencies.",
    fields = {
        "objects": "depset of the object files",
        "sources": "depset of the files that the compile actions can read",
    },
)

# The flags for a compile action that has @xref//:plugin among its inputs.
XREF_COPTS = ["-fplugin=%s/lib/xref.so" % Label("//:plugin").workspace_root]

_DEPENDENCY_ATTRIBUTES = ["deps", "dynamic_deps", "implementation_deps", "srcs", "tests"]

def _get_compilations(target):
    """Returns a struct(action, object) for each source file that `target` compiles."""
    compilations = [
        struct(action = action, object = output)
        for action in target.actions
        if action.mnemonic in ("CppCompile", "ObjcCompile")
        for output in action.outputs.to_list()
        if output.extension in ("o", "obj") and not output.basename.endswith(".indexing.o")
    ]

    # -c opt declares both x.o and x.pic.o, and programs link only x.o.
    return [
        compilation
        for compilation in compilations
        if not compilation.object.basename.endswith(".pic.o")
    ] or compilations

def _collect_inputs(target, ctx):
    dep_infos = []
    for attribute in _DEPENDENCY_ATTRIBUTES:
        deps = getattr(ctx.rule.attr, attribute, [])
        if type(deps) == "list":
            dep_infos += [dep[XrefInfo] for dep in deps if type(dep) == "Target" and XrefInfo in dep]
    compilations = _get_compilations(target)

    # An action's inputs do not include headers.
    sources = [compilation.action.inputs for compilation in compilations]
    if CcInfo in target:
        sources.append(target[CcInfo].compilation_context.headers)
    return [XrefInfo(
        objects = depset(
            [compilation.object for compilation in compilations],
            transitive = [info.objects for info in dep_infos],
        ),
        sources = depset(transitive = sources + [info.sources for info in dep_infos]),
    )]

_inputs_aspect = aspect(implementation = _collect_inputs, attr_aspects = _DEPENDENCY_ATTRIBUTES)

def _build_index(ctx):
    dep_infos = [dep[XrefInfo] for dep in ctx.attr.deps if XrefInfo in dep]
    objects = depset(transitive = [info.objects for info in dep_infos])
    index = ctx.actions.declare_file(ctx.label.name + ".idx")

    options = ctx.actions.args().add("merge").add("-o", index)
    if ctx.attr.strict:
        options.add("--strict")
    object_paths = ctx.actions.args().add_all(objects)
    object_paths.use_param_file("@%s", use_always = True).set_param_file_format("multiline")
    ctx.actions.run(
        executable = ctx.file._xref,
        arguments = [options, object_paths],
        inputs = depset(transitive = [objects] + [info.sources for info in dep_infos]),
        outputs = [index],
        mnemonic = "XrefMerge",
        progress_message = "Indexing %{label}",
    )
    return [DefaultInfo(files = depset([index]))]

xref_index = rule(
    doc = "Builds NAME.idx from the targets in `deps` and their transitive dependencies.",
    implementation = _build_index,
    attrs = {
        "deps": attr.label_list(aspects = [_inputs_aspect]),
        "strict": attr.bool(default = True, doc = "Fail if a translation unit has no shard."),
        "_xref": attr.label(default = Label("//:xref"), allow_single_file = True),
    },
)
