"""What the linear and kernel support vector questions share."""

from examgen.authoring import Mat, Plot, Text, Vec, require, require_same_length


def require_training_set(samples: Mat, labels: Vec, x: Vec | None, most: int) -> None:
    require_same_length(samples=samples, labels=labels)
    require(
        x is None or len(x) == samples.width,
        f"`x` needs as many features as each sample: {samples.width}.",
        f"`x` 的维数应与样本相同，即 {samples.width} 维。",
    )
    require(
        set(labels) == {1, -1},
        "`labels` must name two classes (+1 and -1), with at least one sample of each.",
        "`labels` 应分为两类（+1 与 -1），且两类都要有样本。",
    )
    require(
        len(samples) <= most,
        f"at most {most} samples can be worked exactly.",
        f"精确求解最多支持 {most} 个样本。",
    )


def labelled_plot(samples: Mat, labels: Vec) -> Plot | None:
    if samples.width != 2:
        return None
    plot = Plot(
        Text("feature 1", "特征 1"), Text("feature 2", "特征 2"), equal=True, size=(210, 175)
    )
    for sign in (1, -1):
        numbers = [i for i, label in enumerate(labels, 1) if label == sign]
        points, names = [samples[i - 1] for i in numbers], [f"x_{{{i}}}" for i in numbers]
        plot.points(points, "dot" if sign > 0 else "circle", names, f"y = {sign:+}")
    return plot
