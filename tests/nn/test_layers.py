import pytest
import torch

from onoma.nn.layers import Dropout, Linear


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_dropout_hides_its_share_and_keeps_the_mean(share):
    torch.manual_seed(0)
    values = torch.ones(301, 333)
    dropped = Dropout(share)(values)
    assert (dropped == 0).float().mean().item() == pytest.approx(share, abs=0.01)
    assert dropped.mean().item() == pytest.approx(1, abs=0.03)
    assert Dropout(share).eval()(values) is values


def test_a_wide_layer_learns_what_it_would_in_full_precision():
    torch.manual_seed(0)
    layer, values = Linear(400, 200), torch.randn(7, 11, 400)
    quick, exact = layer(values), layer.eval()(values)
    torch.testing.assert_close(quick, exact, atol=0.02, rtol=0)
    slopes = [torch.autograd.grad(x.square().mean(), layer.weight) for x in (quick, exact)]
    torch.testing.assert_close(*slopes, atol=1e-4, rtol=0)
