"""What the figures of the clustering questions share."""

from examgen.authoring import CLASS_MARKERS, Mat, Plot
from solvers.clustering import Clusters, members


def cluster_plot(samples: Mat, clusters: Clusters) -> Plot:
    """Numbered samples in the plane, each cluster with its own marker."""
    plot = Plot(equal=True)
    for i, cluster in enumerate(clusters):
        marker = CLASS_MARKERS[i % len(CLASS_MARKERS)]
        numbers = [str(k) for k in sorted(cluster)]
        plot.points(members(samples, cluster), marker, numbers, f"Γ_{{{i + 1}}}")
    return plot
