from fractions import Fraction
from random import Random

from examgen.authoring import (
    Given,
    Mat,
    Num,
    Number,
    Plot,
    Question,
    Table,
    Text,
    Vec,
    Vector,
    require,
    require_same_length,
)
from solvers.nonlinear import net_inputs, sigmoid, sigmoid_slopes


class Network(Given):
    """Each row of a weight matrix holds the weights into one unit."""

    x: Vec
    target: Vec
    hidden_weights: Mat
    output_weights: Mat
    rate: Fraction
    hidden_bias: Vec | None = None
    output_bias: Vec | None = None

    def __post_init__(self) -> None:
        units = len(self.hidden_weights)
        require(
            self.hidden_weights.width == len(self.x),
            f"`hidden_weights` needs a row for each hidden unit, of length {len(self.x)} like `x`.",
            f"`hidden_weights` 每行对应一个隐节点，应与 `x` 一样有 {len(self.x)} 个数。",
        )
        require(
            self.output_weights.shape == (len(self.target), units),
            f"`output_weights` must be a {len(self.target)}×{units} matrix, such as [[1, 2]] for "
            "1×2: a row for each entry of `target`, and a column for each hidden unit.",
            f"`output_weights` 应为 {len(self.target)}×{units} 矩阵（1×2 矩阵写作 [[1, 2]]）："
            "每行对应 `target` 的一个分量，每列对应一个隐节点。",
        )
        if self.hidden_bias:
            require_same_length(hidden_weights=self.hidden_weights, hidden_bias=self.hidden_bias)
        if self.output_bias:
            require_same_length(target=self.target, output_bias=self.output_bias)
        require(self.rate > 0, "`rate` must be positive.", "`rate` 必须为正数。")


question = Question(
    Text("One step of back-propagation", "BP 神经网络的一次迭代"),
    Network,
    minutes={1: 8, 2: 12, 3: 15},
)


def tenths(rng: Random, largest: int, count: int) -> Vec:
    return Vec(rng.choice([1, -1]) * size for size in rng.sample(range(1, largest + 1), count)) / 10


@question.draw
def draw(rng: Random, level: int) -> Network:
    outputs, has_bias = 2 if level == 3 else 1, level > 1
    high = Fraction(rng.choice([10, 9, 8]), 10)
    return Network(
        x=Vec(rng.sample([-2, -1, Fraction(1, 2), 1, 2], 2)),
        target=Vec(rng.sample([high, 1 - high], outputs)),
        hidden_weights=Mat(tenths(rng, 9, 2) for _ in range(2)),
        output_weights=Mat(tenths(rng, 15, 2) for _ in range(outputs)),
        rate=Fraction(rng.choice([2, 4, 5, 6, 8]), 10),
        hidden_bias=tenths(rng, 5, 2) if has_bias else None,
        output_bias=tenths(rng, 5, outputs) if has_bias else None,
    )


@question.helper
def hidden_net(hidden_weights: Mat, x: Vec, hidden_bias: Vec | None = None) -> Vec:
    return net_inputs(hidden_weights, x, hidden_bias)


@question.step(Vector(probability=True), points=2)
def hidden(hidden_net: Vec) -> Vec:
    return sigmoid(hidden_net)


@hidden.mistake
def exponent_sign(hidden_net: Vec) -> Vec:
    return sigmoid(-hidden_net)


@hidden.mistake
def bias_left_out(hidden_weights: Mat, x: Vec) -> Vec:
    return sigmoid(hidden_weights @ x)


@question.helper
def output_net(output_weights: Mat, hidden: Vec, output_bias: Vec | None = None) -> Vec:
    return net_inputs(output_weights, hidden, output_bias)


@question.step(Vector(probability=True), points=2)
def output(output_net: Vec) -> Vec:
    return sigmoid(output_net)


@output.mistake
def sigmoid_left_out(output_net: Vec) -> Vec:
    return output_net


@output.mistake_like(bias_left_out)
def output_bias_left_out(output_weights: Mat, hidden: Vec) -> Vec:
    return sigmoid(output_weights @ hidden)


@output.mistake_like(exponent_sign)
def output_exponent_sign(output_net: Vec) -> Vec:
    return sigmoid(-output_net)


@question.step(Number(), levels=[1, 3])
def error(target: Vec, output: Vec) -> Num:
    return (target - output) @ (target - output) / 2


@error.mistake
def half_dropped(target: Vec, output: Vec) -> Num:
    return (target - output) @ (target - output)


@question.step(Vector(), points=2)
def output_delta(target: Vec, output: Vec) -> Vec:
    return (target - output).times(sigmoid_slopes(output))


@output_delta.mistake
def output_slope_left_out(target: Vec, output: Vec) -> Vec:
    return target - output


@output_delta.mistake
def slope_from_net_input(target: Vec, output: Vec, output_net: Vec) -> Vec:
    return (target - output).times(sigmoid_slopes(output_net))


@question.step(Table(), points=2, levels=[1, 2])
def output_change(output_delta: Vec, hidden: Vec, rate: Num) -> Mat:
    return output_delta.outer(hidden) * rate


@output_change.mistake
def rate_left_out(output_delta: Vec, hidden: Vec) -> Mat:
    return output_delta.outer(hidden)


@output_change.mistake
def new_weights_given(output_delta: Vec, hidden: Vec, rate: Num, output_weights: Mat) -> Mat:
    return output_weights + output_delta.outer(hidden) * rate


@question.step(Vector(), points=2, levels=[2, 3])
def hidden_delta(output_weights: Mat, output_delta: Vec, hidden: Vec) -> Vec:
    return (output_weights.T @ output_delta).times(sigmoid_slopes(hidden))


@hidden_delta.mistake_like(output_slope_left_out)
def hidden_slope_left_out(output_weights: Mat, output_delta: Vec) -> Vec:
    return output_weights.T @ output_delta


@hidden_delta.mistake_like(slope_from_net_input)
def hidden_slope_from_net_input(output_weights: Mat, output_delta: Vec, hidden_net: Vec) -> Vec:
    return (output_weights.T @ output_delta).times(sigmoid_slopes(hidden_net))


@hidden_delta.mistake
def incoming_weights_used(output_weights: Mat, output_delta: Vec, hidden: Vec) -> Vec | None:
    if len(output_delta) != len(hidden):
        return None
    return (output_weights @ output_delta).times(sigmoid_slopes(hidden))


@question.step(Table(), points=2, levels=[2, 3])
def hidden_change(hidden_delta: Vec, x: Vec, rate: Num) -> Mat:
    return hidden_delta.outer(x) * rate


@hidden_change.mistake_like(rate_left_out)
def hidden_rate_left_out(hidden_delta: Vec, x: Vec) -> Mat:
    return hidden_delta.outer(x)


@hidden_change.mistake_like(new_weights_given)
def new_hidden_weights_given(hidden_delta: Vec, x: Vec, rate: Num, hidden_weights: Mat) -> Mat:
    return hidden_weights + hidden_delta.outer(x) * rate


@question.step(Vector(), levels=[])
def output_bias_change(output_delta: Vec, rate: Num, given: Network) -> Vec | None:
    return output_delta * rate if given.output_bias else None


@question.step(Vector(), levels=[])
def hidden_bias_change(hidden_delta: Vec, rate: Num, given: Network) -> Vec | None:
    return hidden_delta * rate if given.hidden_bias else None


@question.screen
def worth_a_step(hidden_net: Vec, error: Num, hidden_delta: Vec) -> bool:
    return all(hidden_net) and error > 0.02 and all(delta**2 > 1e-6 for delta in hidden_delta)


@question.figure()
def diagram(hidden_weights: Mat, output_weights: Mat) -> Plot | None:
    sizes = [hidden_weights.width, len(hidden_weights), len(output_weights)]
    if max(sizes) > 2:
        return None  # the weights' labels would collide
    plot = Plot(axes=False, size=(250, 100), y_range=(-0.7, 0.7))
    layers = [
        [(depth, (size - 1) / 2 - i) for i in range(size)] for depth, size in enumerate(sizes)
    ]
    for depth, weights in enumerate([hidden_weights, output_weights]):
        for end, row in zip(layers[depth + 1], weights, strict=True):
            for start, weight in zip(layers[depth], row, strict=True):
                plot.edge(start, end, f"{float(weight):g}", along=0.3)
    for symbol, layer in zip("xhy", layers, strict=True):
        for number, place in enumerate(layer, 1):
            plot.node(place, f"{symbol}_{number}", "white" if symbol == "x" else "light")
    return plot
