"""The networks. Each takes pixels as OpenCV holds them: count x height x width x 3, from 0 to 255."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from scoring.cards import Rank, Suit
from scoring.faces import Face


def convolution(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    padding = (kernel - stride + 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
    )


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(nn.Conv2d(width, width, 3, padding=1, bias=False), nn.BatchNorm2d(width))

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.branch(features))


def stage(inputs: int, width: int, depth: int) -> nn.Sequential:
    return nn.Sequential(convolution(inputs, width, stride=2), *(Residual(width) for _ in range(depth)))


class Finder(nn.Module):
    """For each cell of `stride` pixels: the log odds of a spot, its offset from the cell's middle, and its shape."""

    def __init__(self, stride: int, shape_size: int, stem: int, depths: tuple[int, int, int]) -> None:
        super().__init__()
        self.stride = stride
        self.fine = nn.Sequential(convolution(3, stem, stride, kernel=4), stage(stem, 32, depths[0]))
        self.middle = stage(32, 64, depths[1])
        self.coarse = stage(64, 64, depths[2])
        self.narrow = convolution(64, 32, kernel=1)
        # Four cells from each place, so that the costly layers run at half the output's resolution.
        last = nn.Conv2d(48, 4 * (3 + shape_size), 1)
        nn.init.constant_(last.get_parameter("bias")[:4], -4.0)
        self.head = nn.Sequential(convolution(32, 48), last, nn.PixelShuffle(2))

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.fine(pixels.permute(0, 3, 1, 2).float())
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2.0)
        return self.head(fine + functional.interpolate(self.narrow(middle), scale_factor=2.0))


def standardised(pixels: Tensor) -> Tensor:
    """Crops as planes that are the same whatever their brightness and contrast."""
    planes = pixels.permute(0, 3, 1, 2).float()
    planes = planes - planes.mean((2, 3), keepdim=True)
    return planes / (planes.square().mean((1, 2, 3), keepdim=True).sqrt() + 4)


class CropNetwork(nn.Module):
    """Some numbers about a square crop."""

    def __init__(self, side: int, stages: list[tuple[int, int]], hidden: int, outputs: int, stem: int = 0) -> None:
        super().__init__()
        layers = [convolution(3, stem)] if stem else []
        inputs = stem or 3
        for width, depth in stages:
            layers.append(stage(inputs, width, depth))
            inputs, side = width, (side + 1) // 2
        self.body = nn.Sequential(*layers)
        self.head = nn.Sequential(
            nn.Flatten(),
            nn.Linear(inputs * side * side, hidden, bias=False),
            nn.BatchNorm1d(hidden),
            nn.ReLU(inplace=True),
            nn.Linear(hidden, outputs),
        )

    def forward(self, pixels: Tensor) -> Tensor:
        return self.head(self.body(standardised(pixels))).float()


LOOK_SIZE = 9  # is it real, six corrections to the spot, and its anchor


class IndexNetwork(CropNetwork):
    """A look at an index, with the log odds of each card from those of its rank and its suit."""

    def __init__(self) -> None:
        super().__init__(
            48, [(32, 0), (48, 1), (64, 1), (96, 0)], hidden=128, outputs=LOOK_SIZE + len(Rank) + len(Suit)
        )

    def forward(self, pixels: Tensor) -> Tensor:
        look, rank, suit = super().forward(pixels).split([LOOK_SIZE, len(Rank), len(Suit)], dim=1)
        return torch.cat([look, (rank[:, :, None] + suit[:, None, :]).flatten(1)], dim=1)


class ResNetBlock(nn.Module):
    """Its parts are named as in the published ResNet-18 weights."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        stride = width // inputs
        self.conv1, self.bn1, _ = convolution(inputs, width, stride)
        self.conv2, self.bn2, _ = convolution(width, width)
        self.downsample = convolution(inputs, width, stride, kernel=1)[:2] if stride > 1 else nn.Identity()

    def forward(self, features: Tensor) -> Tensor:
        branch = self.bn2(self.conv2(functional.relu(self.bn1(self.conv1(features)))))
        return functional.relu(self.downsample(features) + branch)


EMBEDDING_SIZE = 96


class FaceNetwork(nn.Module):
    """A face's embedding, and the log odds of each of the seven pictures.

    The body is the first three stages of ResNet-18: a few hundred drawings are too few to learn from nothing what
    a crab looks like.
    """

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1, _ = convolution(3, 64, stride=2, kernel=7)
        self.layer1, self.layer2, self.layer3 = (
            nn.Sequential(ResNetBlock(inputs, width), ResNetBlock(width, width))
            for inputs, width in ((64, 64), (64, 128), (128, 256))
        )
        for general in (self.conv1, self.bn1, self.layer1):  # edges and textures need no relearning
            general.requires_grad_(False)
        self.head = nn.Sequential(
            nn.Linear(256, 384, bias=False),
            nn.BatchNorm1d(384),
            nn.ReLU(inplace=True),
            nn.Linear(384, EMBEDDING_SIZE + len(Face)),
        )

    def start_from(self, resnet: dict[str, Tensor]) -> None:
        body = {key: resnet[key] for key in self.state_dict() if not key.startswith("head")}
        self.load_state_dict(body | {"conv1.weight": body["conv1.weight"].flip(1)}, strict=False)  # to blue-green-red

    def forward(self, pixels: Tensor) -> Tensor:
        features = functional.max_pool2d(functional.relu(self.bn1(self.conv1(standardised(pixels)))), 3, 2, 1)
        return self.head(self.layer3(self.layer2(self.layer1(features))).mean((2, 3))).float()


def build(name: str) -> nn.Module:
    match name:
        case "card-finder":
            return Finder(stride=4, shape_size=4, stem=32, depths=(2, 2, 2))
        case "card-namer":
            return IndexNetwork()
        case "dice-finder":
            return Finder(stride=2, shape_size=5, stem=16, depths=(1, 2, 3))
        case "dice-checker":
            return CropNetwork(48, [(32, 1), (64, 2), (96, 1), (96, 1)], hidden=192, outputs=LOOK_SIZE, stem=16)
        case "dice-faces":
            return FaceNetwork()
    raise KeyError(name)
