"""Small German models, trained with Stanza's own tools into the folder layout of its hub."""

import json
import sys
from pathlib import Path

from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
from stanza.utils.datasets import prepare_tokenizer_data

PROCESSORS = ["tokenize", "mwt", "pos", "lemma", "depparse"]


def train_models(treebank, folder, steps=60):
    """`treebank` is a CoNLL-U file. The models learn its sentences by heart, and little else."""
    text, labels, contractions = (folder / name for name in ("de.txt", "de.toklabels", "de-mwt.json"))
    lines = treebank.read_text("utf-8").splitlines()
    sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    text.write_text(" ".join(sentences) + "\n\n", "utf-8")
    prepare_tokenizer_data.main([str(text), str(treebank), "-o", str(labels), "-m", str(contractions)])

    def train(tool, processor, options, **files):
        arguments = f"--mode train --shorthand de_small --save_name small.pt --seed 1 --cpu {options}".split()
        for name, path in {**files, "save_dir": folder / "de" / processor}.items():
            arguments += [f"--{name}", str(path)]
        tool.main(arguments)

    trees = {"train_file": treebank, "eval_file": treebank, "output_file": folder / "predicted.conllu"}
    network = (
        "--lang de --no_pretrain --no_char --hidden_dim 48 --deep_biaff_hidden_dim 32 --word_emb_dim 32 "
        "--tag_emb_dim 16 --num_layers 1 --word_cutoff 0 --word_dropout 0 --dropout 0 --lr 0.02 "
        f"--augment_nopunct 0 --max_steps {steps} --eval_interval {steps} --batch_size 1000"
    )
    train(
        tokenizer,
        "tokenize",
        f"--lang de --hidden_dim 32 --emb_dim 16 --batch_size 8 --lr0 0.02 --dropout 0 --unit_dropout 0 "
        f"--feat_dropout 0 --max_seqlen 100 --steps {3 * steps} --eval_steps {3 * steps}",
        txt_file=text,
        label_file=labels,
        dev_txt_file=text,
        dev_label_file=labels,
        dev_conll_gold=treebank,
        mwt_json_file=contractions,
        conll_file=folder / "tokenised.conllu",
    )
    train(mwt_expander, "mwt", "--lang de --dict_only", gold_file=treebank, **trees)
    train(tagger, "pos", f"{network} --composite_deep_biaff_hidden_dim 16", **trees)
    train(lemmatizer, "lemma", "--dict_only", **trees)
    train(
        parser,
        "depparse",
        f"{network} --no_checkpoint --no_second_optim --optim adam --lr 0.01 --max_steps {2 * steps}",
        **trees,
    )
    german = {processor: {"small": {}} for processor in PROCESSORS}
    german |= {"lang_name": "German", "packages": {"default": dict.fromkeys(PROCESSORS, "small")}}
    (folder / "resources.json").write_text(json.dumps({"de": german}))


if __name__ == "__main__":
    train_models(*map(Path, sys.argv[1:]))
