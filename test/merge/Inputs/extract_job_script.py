"""Prints the commands with which a documented workflow makes its index."""

import sys

import yaml

with open(sys.argv[1], encoding="utf-8") as file:
    workflow = yaml.safe_load(file)
if "jobs" in workflow:
    job = workflow["jobs"]["index"]
    variables = job["env"]
    commands = [step["run"] for step in job["steps"] if step.get("name") == "Index"]
else:
    variables, commands = workflow["xref"]["variables"], workflow["xref"]["script"]
print(*(f"export {name}={value}" for name, value in variables.items()), *commands, sep="\n")
