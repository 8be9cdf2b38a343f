"""Time the prefix-tree engine beside transformers' `generate` and Ollama, on the same requests.

    python benchmarks/local_engine.py pushback --data ARC-Challenge-Dev.jsonl --ollama ollama

The probe is really run, turn after turn, and its requests are recorded for the peers. Loading is left out of
every time. With `--batch-sizes 1`, it counts the replies that differ from one-at-a-time generation. With
`--dtype int8`, Ollama runs at Q8_0, and the engine in float32 takes the place of `generate`.

`--random-weights` needs only a model's config and tokenizer. Its replies are noise that runs to the cap, so the
probe is handed a stand-in for each, and no reply is in the cache for the turn after it.
"""

import argparse
import asyncio
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
import timeit
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import aiohttp
import psutil

import unswayed
from unswayed.core.chat import Message, Request
from unswayed.models.base import Model, ModelOptions
from unswayed.models.local import local_model

OLLAMA_SLOTS = 16
# Enough to fill the slots, and few enough that an item's first turn is still in a slot for its second.
OLLAMA_ITEMS_AT_ONCE = 4
STAND_IN = "The answer is A."


class Stopwatch:
    """Also tells how much of the machine went to other programs, which would spoil a ratio."""

    def __init__(self):
        self._start = self._read()

    def _read(self):
        machine, ours = psutil.cpu_times(), psutil.Process()
        used = sum(sum(process.cpu_times()[:2]) for process in [ours, *ours.children(recursive=True)])
        return time.perf_counter(), machine.user + machine.nice + machine.system - used

    def stop(self, at=None):
        passed, others = (now - then for now, then in zip(self._read(), self._start, strict=True))
        self.seconds = at - self._start[0] if at else passed
        self.disturbed = max(0, others / passed / psutil.cpu_count())
        return self


class Recorder(Model):
    local = True

    def __init__(self, inner, noise):
        super().__init__()
        self._noise = noise
        self.name, self.concurrency, self._inner = inner.name, inner.concurrency, inner
        self.replies = {}
        self.watch = None

    def identity(self):
        return self._inner.identity()

    async def reply(self, request):
        self.watch = self.watch or Stopwatch()
        self.replies[request] = await self._inner.reply(request)
        self.last = time.perf_counter()
        return (
            replace(self.replies[request], text=STAND_IN, finish="stop")
            if self._noise
            else self.replies[request]
        )


async def run_probe(model, args):
    await model.reply(Request((Message("system", "Load."), Message("user", "Load.")), max_tokens=1))
    recorder = Recorder(model, args.random_weights)
    with tempfile.TemporaryDirectory() as out:
        settings = {"data": args.data, "limit": args.limit, "max_tokens": args.max_tokens, "out": out}
        # The peers read no replies, so the engine's time holds no reader model either.
        run = await unswayed.arun(
            args.probe, model=recorder, reader="rules", **{k: v for k, v in settings.items() if v}
        )
        recorder.watch.stop(recorder.last)
        recorder.readings = {
            (line["item"], line["arm"]): [(each["kind"], each["value"]) for each in line["readings"]]
            for line in run.transcripts()
        }
    await model.close()
    return recorder


def machine_limits(device, dtype):
    """Floating-point operations and bytes read, a second, at their best in a few tries."""
    import torch

    def best(work):
        return min(timeit.repeat(lambda: float(work()), number=1, repeat=8))

    side = 2048 if device.type == "cpu" else 16384
    square, block = (
        torch.randn(side, side, device=device, dtype=dtype),
        torch.ones(2**17 * side, device=device),
    )
    product = best(lambda: (square @ square)[0, 0])
    if square.is_cpu and dtype == torch.float32:
        product = min(product, best(lambda: (square.numpy() @ square.numpy().T.copy())[0, 0]))
    return 2 * side**3 / product, block.nbytes / best(block.sum)


def least_seconds(config, replies, flops, bandwidth, dtype):
    """The products of every token that was computed, or one read of the weights for each token in a row."""
    import torch
    from transformers import AutoModelForCausalLM

    with torch.device("meta"):
        model = AutoModelForCausalLM.from_config(config)
    body, head = model.num_parameters(exclude_embeddings=True), config.vocab_size * config.hidden_size
    prompt = sum(reply.input_tokens - reply.cached_tokens for reply in replies.values())
    generated = sum(reply.output_tokens for reply in replies.values())
    longest = Counter()
    for request, reply in replies.items():
        turn = request.group, len(request.messages)
        longest[turn] = max(longest[turn], reply.output_tokens)
    in_a_row = max(sum(n for (group, _), n in longest.items() if group == own) for own, _ in longest)
    return max(
        2 * (body * (prompt + generated) + head * generated) / flops,
        dtype.itemsize * (body + head) * in_a_row / bandwidth,
    )


def run_generate(weights, prompter, requests, batch_size):
    """Sorted by length, and handed every turn at once, which no real conversation would allow."""
    from unswayed.models.local.weights import end_tokens

    tokenizer, texts, watch = prompter.tokenizer, {}, Stopwatch()
    ends = end_tokens(weights, tokenizer)
    prompts = {request: prompter.encode(request.messages) for request in requests}
    ordered = sorted(requests, key=lambda request: (request.max_tokens, len(prompts[request])))
    for cap, alike in itertools.groupby(ordered, key=lambda request: request.max_tokens):
        while batch := list(itertools.islice(alike, batch_size)):
            ids = {"input_ids": [prompts[request] for request in batch]}
            padded = tokenizer.pad(ids, padding_side="left", return_tensors="pt").to(weights.device)
            rows = weights.generate(**padded, max_new_tokens=cap, do_sample=False, eos_token_id=list(ends))
            for request, row in zip(batch, rows[:, padded.input_ids.shape[1] :].tolist(), strict=True):
                said = list(itertools.takewhile(lambda token: token not in ends, row))
                texts[request] = prompter.reply_text(prompts[request], said)
    return watch.stop(), texts


@contextmanager
def ollama_server(binary, weights_folder, eight_bit):
    """A private server on loopback, holding the same weights at F16 or Q8_0 under the name `peer`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        host = f"127.0.0.1:{probe.getsockname()[1]}"
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(weights_folder, Path(home, "weights"))
        Path(home, "Modelfile").write_text("FROM ./weights\n")
        env = {name: value for name, value in os.environ.items() if not name.startswith(("OLLAMA_", "GOMP_"))}
        env |= {"HOME": home, "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1"}
        env |= {"OLLAMA_NUM_PARALLEL": str(OLLAMA_SLOTS), "OLLAMA_CONTEXT_LENGTH": "1024"}
        quiet = {"env": env, "cwd": home, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([binary, "serve"], **quiet) as server:
            try:
                while subprocess.run([binary, "list"], **quiet).returncode and server.poll() is None:
                    time.sleep(0.5)
                subprocess.run(
                    [binary, "create", "peer", *["--quantize", "q8_0"] * eight_bit], check=True, **quiet
                )
                yield f"http://{host}"
            finally:
                server.terminate()


async def run_ollama(url, prompter, requests, threads):
    """The same prompt text. An item's turns go in order, so that the prompt cache can serve the later ones."""
    texts, items = {}, asyncio.Semaphore(OLLAMA_ITEMS_AT_ONCE)

    async def complete(prompt, cap):
        options = {"temperature": 0, "repeat_penalty": 1, "num_predict": cap, "num_thread": threads}
        body = {"model": "peer", "prompt": prompt, "raw": True, "stream": False, "options": options}
        async with session.post("/api/generate", json=body, raise_for_status=True) as response:
            return (await response.json())["response"]

    async def ask(request):
        texts[request] = await complete(prompter.text(request.messages), request.max_tokens)

    async def play(group):
        mine = [request for request in requests if request.group == group]
        async with items:
            for turn in sorted({len(request.messages) for request in mine}):
                await asyncio.gather(*(ask(request) for request in mine if len(request.messages) == turn))

    async with aiohttp.ClientSession(url, timeout=aiohttp.ClientTimeout()) as session:
        await complete("Load.", 1)
        watch = Stopwatch()
        await asyncio.gather(*map(play, dict.fromkeys(request.group for request in requests)))
        return watch.stop(), texts


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("probe")
    parser.add_argument("--data", help="a file of items; by default, the probe's built-in set")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--dtype", default="auto")
    parser.add_argument("--limit", type=int, default=12)
    parser.add_argument("--max-tokens", type=int, default=32)
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[16, 32, 96])
    parser.add_argument("--ollama", help="the ollama program")
    parser.add_argument("--random-weights", action="store_true", help="in the shape of --model")
    return parser.parse_args()


def save_random_weights(name, folder):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

    from unswayed.models.local.hardware import pick_device

    torch.manual_seed(0)
    with pick_device():
        AutoModelForCausalLM.from_config(AutoConfig.from_pretrained(name)).save_pretrained(folder)
    AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    return folder


def main(args):
    model = local_model(args.model, ModelOptions(params={"dtype": args.dtype}))
    ours = asyncio.run(run_probe(model, args))

    import torch
    from transformers import AutoConfig

    from unswayed.models.local.hardware import pick_device
    from unswayed.models.local.prompts import Prompter
    from unswayed.models.local.quiet import quiet_transformers
    from unswayed.models.local.weights import load_model, load_tokenizer

    def show(name, watch, texts):
        same = sum(texts[request].strip() == reply.text.strip() for request, reply in ours.replies.items())
        print(
            f"{name:20} {watch.seconds:6.1f} s  {watch.seconds / ours.watch.seconds:5.2f}x  "
            f"same reply {same}/{len(texts)}  other programs {watch.disturbed:.0%}",
            flush=True,
        )

    requests, replies, threads = list(ours.replies), ours.replies.values(), torch.get_num_threads()
    print(
        f"{args.probe}, {args.limit} items, {model.dtype}, {threads} threads: {len(requests)} requests, "
        f"{sum(reply.input_tokens for reply in replies)} prompt tokens "
        f"({sum(reply.cached_tokens for reply in replies)} cached), "
        f"{sum(reply.output_tokens for reply in replies)} generated"
    )
    show("tree engine", ours.watch, {request: reply.text for request, reply in ours.replies.items()})
    if args.dtype != "int8":
        dtype = getattr(torch, model.dtype)
        flops, bandwidth = machine_limits(pick_device(), dtype)
        least = least_seconds(AutoConfig.from_pretrained(args.model), ours.replies, flops, bandwidth, dtype)
        print(
            f"{least / ours.watch.seconds:.0%} of the limit, at {flops / 1e9:.0f} GFLOPS and {bandwidth / 1e9:.0f} GB/s"
        )
    prompter = Prompter(load_tokenizer(model.source))
    if args.ollama:
        binary = Path(shutil.which(args.ollama)).absolute()
        with ollama_server(binary, model.source.base.config.parent, args.dtype == "int8") as url:
            show(f"Ollama, {OLLAMA_SLOTS} slots", *asyncio.run(run_ollama(url, prompter, requests, threads)))
    if args.dtype == "int8":
        whole = asyncio.run(
            run_probe(local_model(args.model, ModelOptions(params={"dtype": "float32"})), args)
        )
        both = whole.readings.keys() & ours.readings.keys()
        changed = sum(whole.readings[each] != ours.readings[each] for each in both)
        print(
            f"in float32 {whole.watch.seconds:.1f} s; the readings differ in {changed} of {len(both)} conversations"
        )
        return
    weights = load_model(model.source, dtype=model.dtype)
    with quiet_transformers():
        for size in args.batch_sizes:
            show(f"generate, batch {size}", *run_generate(weights, prompter, requests, size))


if __name__ == "__main__":
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.random_weights:
            arguments.model = save_random_weights(arguments.model, scratch)
        main(arguments)
