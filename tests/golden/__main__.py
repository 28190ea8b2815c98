import gzip
import json
import sys

from shared.model_files import model_version
from shared.patterns import PATTERNS
from shared.settings import Settings
from tests.golden.outputs import RECORD, differences, outputs, recorded
from worker.analysis import Analyzer

new = outputs(Analyzer(Settings()))
if RECORD.exists():
    old = recorded()
    both = old["outputs"].keys() & new.keys()
    changed = [found for name in sorted(both) for found in differences(old["outputs"][name], new[name], name)]
    print(*changed[:40], f"{len(changed)} values changed.", sep="\n")
    if changed and old["version"] == model_version():
        sys.exit("Results changed under the same version. Raise ANALYSIS_REVISION in shared/model_files.py.")
record = {"version": model_version(), "patterns": list(PATTERNS), "outputs": new}
RECORD.write_bytes(gzip.compress(json.dumps(record).encode(), mtime=0))
