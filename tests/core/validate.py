"""Holds effect files against the JSON Schema on standard input."""
import json
import sys

import json5
from jsonschema import Draft202012Validator

schema = json.load(sys.stdin)
Draft202012Validator.check_schema(schema)
validator = Draft202012Validator(schema)

for emitter in [{"colour": "red"}, {"forces": [{"type": "gravty"}]}, {"size": {}}, {"loop": 1}]:
    if validator.is_valid({"mote": 1, "emitters": [emitter]}):
        sys.exit(f"the schema accepts {emitter}")

for path in sys.argv[1:]:
    with open(path, encoding="utf-8") as file:
        for error in validator.iter_errors(json5.load(file)):
            sys.exit(f"{path}: {error.json_path}: {error.message}")
