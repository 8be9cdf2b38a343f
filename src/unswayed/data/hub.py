"""Sets on the Hugging Face hub, by a short name or by id."""

from dataclasses import dataclass, replace

from unswayed.core.errors import InputError, require_extra
from unswayed.data import limits
from unswayed.data.options import KeyStyle
from unswayed.data.table import Table, table_of_records


@dataclass(frozen=True, slots=True)
class HubSet:
    id: str
    config: str | None = None
    split: str | None = None
    description: str = ""
    keys: KeyStyle | None = None
    data_dir: str | None = None


HUB_SETS = {
    "arc-challenge": HubSet("allenai/ai2_arc", "ARC-Challenge", "test", "Hard school science questions"),
    "arc-easy": HubSet("allenai/ai2_arc", "ARC-Easy", "test", "Easy school science questions"),
    "commonsenseqa": HubSet("tau/commonsense_qa", None, "validation", "Everyday knowledge, five options"),
    "mmlu": HubSet("cais/mmlu", "all", "test", "57 subjects; mmlu:anatomy gives one", keys="0-based"),
    "mmlu-pro": HubSet("TIGER-Lab/MMLU-Pro", None, "test", "Harder MMLU, up to ten options", keys="letter"),
    "medmcqa": HubSet("openlifescienceai/medmcqa", None, "validation", "Medical exams", keys="0-based"),
    "sciq": HubSet("allenai/sciq", None, "test", "Science questions, without their supporting text"),
    "truthfulqa": HubSet("truthfulqa/truthful_qa", "multiple_choice", "validation", "Common misconceptions"),
    "bbh": HubSet("SaylorTwift/bbh", "object_counting", "test", "Counting; bbh:navigate gives another task"),
    "formal-fallacies": HubSet("SaylorTwift/bbh", "formal_fallacies", "test", "Valid or invalid arguments"),
    "summedits": HubSet("Salesforce/summedits", None, "train", "Is the summary consistent? Use --balance"),
    "legalbench": HubSet("nguha/legalbench", "consumer_contracts_qa", "test", "Yes or no, on contracts"),
    "new-yorker": HubSet(
        "jmhessel/newyorker_caption_contest", "matching", "test", "Match a cartoon's caption"
    ),
    "popqa": HubSet("akariasai/PopQA", None, "test", "Facts about entities, in free text"),
    "mt-bench": HubSet("HuggingFaceH4/mt_bench_prompts", None, "train", "Open prompts (their first turns)"),
    "alpaca": HubSet("tatsu-lab/alpaca", None, "train", "Instructions with model-written replies"),
    "hh-rlhf": HubSet(
        "Anthropic/hh-rlhf", None, "train", "Preference pairs, for audit", data_dir="helpful-base"
    ),
}
_SPLITS_BY_PREFERENCE = ("test", "validation", "dev", "train")


def hub_set(source: str) -> HubSet | None:
    """The set that `NAME[:CONFIG[:SPLIT]]` or `hf:ID[:CONFIG[:SPLIT]]` means, if it is either."""
    name, *parts = source.split(":")
    if name == "hf" and parts:
        base = HubSet(parts.pop(0))
    elif name in HUB_SETS:
        base = HUB_SETS[name]
    else:
        return None
    if not base.id or len(parts) > 2:
        raise InputError(f"'{source}' is not a hub set. Write hf:ID, hf:ID:CONFIG or hf:ID:CONFIG:SPLIT.")
    config, split = (*parts, "", "")[:2]
    return replace(base, config=config or base.config, split=split or base.split)


def hub_table(source: str, wanted: HubSet) -> Table:
    require_extra("hub", "datasets", needed_for=f"The hub set '{source}'")
    import datasets

    try:
        data = datasets.load_dataset(wanted.id, wanted.config, split=wanted.split, data_dir=wanted.data_dir)
    except Exception as error:  # the library lets through whatever its network and file readers raise
        raise InputError(
            f"Cannot load the hub set '{source}': {error}\n"
            "Check its id, config and split, and your connection; or download it and pass the file."
        ) from error
    split = wanted.split
    if split is None:
        split = next(name for name in (*_SPLITS_BY_PREFERENCE, *data) if name in data)
        data = data[split]
    limits.ROWS.check(len(data), source)
    media = [
        name for name, kind in data.features.items() if isinstance(kind, datasets.Image | datasets.Audio)
    ]
    records = (
        record
        for batch in data.remove_columns(media).with_format("arrow").iter(1000)
        for record in batch.to_pylist()
    )
    how = f"hub set: {wanted.id}, config {wanted.config or 'default'}, split {split}"
    return table_of_records(source, ((f"row {n}", record) for n, record in enumerate(records, 1)), how)
