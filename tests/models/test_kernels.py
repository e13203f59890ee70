import pytest
import torch
from transformers import GPT2Config, GPT2Model

from ml import kernels


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="this build of torch has no oneDNN")
def test_onednn_does_every_product_and_gives_the_same_numbers(monkeypatch):
    torch.manual_seed(0)
    gpt = GPT2Model(GPT2Config(vocab_size=50, n_embd=32, n_layer=2, n_head=2)).eval()
    head, ids = torch.nn.Linear(32, 3, bias=False), torch.randint(50, (3, 7))
    product, products = kernels._product, []
    monkeypatch.setattr(kernels, "_product", lambda *args: products.append(args) or product(*args))
    with torch.inference_mode():
        plain = head(gpt(ids).last_hidden_state[:, 1:])
        with kernels.OneDnnProducts():
            fast = head(gpt(ids).last_hidden_state[:, 1:])
            assert head(torch.zeros(0, 32)).shape == (0, 3)
    assert len(products) == 2 * 4 + 1
    assert torch.allclose(plain, fast, atol=1e-5)
