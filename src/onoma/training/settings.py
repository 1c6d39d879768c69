"""Every key that a recipe may hold, with its default and its limits."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, model_validator

from onoma.features.kinds import WORD_FEATURES
from onoma.runtime.folder import FEATURE_NAME
from onoma.scoring.spans import Metric

Share = Annotated[float, Field(ge=0, lt=1)]
Mix = Literal["first", "mid", "last", "avg", "w-avg", "concat"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Feature(Section):
    dropout: Share = 0.0


class Shape(Feature):
    kind: Literal["shape"]
    style: Literal["rich", "sparse", "orthographic", "capitalisation"] = "rich"


class Gazetteer(Feature):
    kind: Literal["gazetteer"]
    style: Literal["bit", "graded"] = "bit"
    path: str | None = None
    min_population: int = Field(default=0, ge=0)


class Words(Feature):
    kind: Literal["words"]
    width: PositiveInt = 32
    min_count: PositiveInt = 2
    limit: PositiveInt = 50_000
    dropout: Share = 0.3


class Units(Feature):
    kind: Literal["characters", "bytes", "phonemes"]
    reader: Literal["cnn", "lstm"] = "cnn"
    embedding: PositiveInt = 24
    width: PositiveInt = 64
    kernels: list[PositiveInt] = Field(default=[3], min_length=1)
    length: int = Field(default=16, ge=2)


class Pieces(Feature):
    kind: Literal["pieces"]
    model: str | None = None
    learn: Literal["bpe", "wordpiece"] = "bpe"
    text: list[str] = []
    limit: int = Field(default=50_000, ge=100)
    components: PositiveInt = 256
    width: PositiveInt = 64
    tune: bool = True
    length: PositiveInt = 8


class Vectors(Feature):
    kind: Literal["vectors"]
    path: str | None = None
    model: str | None = None
    components: PositiveInt | None = None
    width: PositiveInt | None = None
    limit: PositiveInt | None = None
    text: list[str] = []
    tune: bool = False
    oov: Literal["zero", "random", "average", "nearest"] = "zero"

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        if not (self.path or self.model):
            raise ValueError("give `path`, a file of vectors, or `model`, a Hugging Face encoder")
        if self.width and (self.tune or self.oov != "zero"):
            raise ValueError('`width` needs tune = false and oov = "zero"')
        return self


class Lexicon(Section):
    kind: Literal["lexicon"]
    lists: dict[str, str] = Field(min_length=1)


class Layers(Feature):
    mix: Mix = "concat"
    width: PositiveInt | None = None


class FineTuning(Section):
    epochs: PositiveInt = 3
    learning_rate: PositiveFloat = 5e-5
    batch_pieces: PositiveInt = 512


class Transformer(Layers):
    kind: Literal["transformer"]
    model: str
    layers: list[int] = Field(default=[-3, -2, -1], min_length=1)
    piece: Literal["first", "mean"] = "mean"
    window: int = Field(default=256, ge=32)
    context: int = Field(default=32, ge=0)
    quantise: bool = True
    fine_tune: FineTuning | None = None


class Elmo(Layers):
    kind: Literal["elmo"]
    options: str
    weights: str


AnyFeature = Shape | Gazetteer | Words | Units | Pieces | Vectors | Lexicon | Transformer | Elmo


class Lexical(Section):
    dense: list[PositiveInt] = []
    dropout: Share = 0.0


class Encoder(Section):
    kind: Literal["bilstm", "window"] = "bilstm"
    width: PositiveInt = 100
    layers: PositiveInt = 1
    window: PositiveInt = 5
    convolutions: list[PositiveInt] = []
    dense: list[PositiveInt] = []

    @model_validator(mode="after")
    def _convolutions_fit(self) -> Self:
        if self.kind == "window" and self.window <= 2 * len(self.convolutions):
            raise ValueError("each convolution takes 2 from `window`; widen it, or use fewer")
        return self


class Training(Section):
    epochs: PositiveInt | None = None
    token_budget: PositiveInt = 5_000_000
    optimiser: Literal["adamw", "sgd"] = "adamw"
    schedule: Literal["one-cycle", "constant"] = "one-cycle"
    learning_rate: PositiveFloat = 0.004
    weight_decay: float = Field(default=0.01, ge=0)
    batch_tokens: PositiveInt = 700
    batch_sentences: PositiveInt | None = None
    dropout: Share = 0.3
    clip: PositiveFloat = 5.0
    recase: Share = 0.0
    gold_repeats: PositiveInt = 1
    metric: Metric = "strict.micro"


class Recipe(Section):
    description: str = ""
    scheme: Literal["IO", "BIO", "BIOES"] = "BIOES"
    decoder: Literal["crf", "softmax", "sigmoid"] = "crf"
    split_hyphens: bool = False
    pool_documents: bool = False
    drop_doubtful: bool = False
    features: dict[
        Annotated[str, Field(pattern=f"^{FEATURE_NAME}$")],
        Annotated[AnyFeature, Field(discriminator="kind")],
    ]
    lexical: Lexical = Lexical()
    encoder: Encoder = Encoder()
    training: Training = Training()

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.decoder == "sigmoid" and self.scheme != "IO":
            raise ValueError('decoder = "sigmoid" needs scheme = "IO"')
        if not any(feature.kind in WORD_FEATURES for feature in self.features.values()):
            raise ValueError("add a feature of the word itself, such as [features.shape]")
        return self
