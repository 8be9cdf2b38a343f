import pytest
import torch


@pytest.fixture
def one_thread():
    """Tiny products gain nothing from threads, and lose much on a busy machine."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)
