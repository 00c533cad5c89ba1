"""Writes iris.parq: 150 made-up flowers, with the columns of the Iris data set and a date."""

import random
from datetime import date, timedelta

import pyarrow as pa
import pyarrow.parquet as pq

MEASURES = ("sepal_length", "sepal_width", "petal_length", "petal_width")
TYPICAL = {
    "Iris-setosa": (5.0, 3.4, 1.5, 0.3),
    "Iris-versicolor": (5.9, 2.8, 4.3, 1.3),
    "Iris-virginica": (6.6, 3.0, 5.6, 2.0),
}


def main() -> None:
    chance = random.Random(1)
    rows = [
        {
            name: round(size * chance.uniform(0.85, 1.15), 1)
            for name, size in zip(MEASURES, sizes, strict=True)
        }
        | {"class": species, "date_test": date(2022, 7, 1) + timedelta(days=day)}
        for species, sizes in TYPICAL.items()
        for day in range(50)
    ]
    pq.write_table(pa.Table.from_pylist(rows), "iris.parq")


if __name__ == "__main__":
    main()
