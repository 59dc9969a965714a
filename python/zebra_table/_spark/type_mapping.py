"""Spark's types for Zebra's, and the other way round. What has no exact match is refused."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import pyarrow as pa
from pyspark.sql import types as spark
from pyspark.sql.pandas.types import from_arrow_type, to_arrow_schema

from .._errors import InvalidArgument

# Spark has no unsigned or half-precision numbers.
WIDER = {
    pa.uint8(): spark.ShortType(),
    pa.uint16(): spark.IntegerType(),
    pa.uint32(): spark.LongType(),
    pa.uint64(): spark.DecimalType(20, 0),
    pa.float16(): spark.FloatType(),
}

# These come back from a table as they went in.
STORABLE = (
    spark.BinaryType,
    spark.BooleanType,
    spark.CharType,
    spark.DateType,
    spark.DayTimeIntervalType,
    spark.NullType,
    spark.NumericType,
    spark.StringType,
    spark.TimestampNTZType,
    spark.TimestampType,
    spark.VarcharType,
)


def spark_schema(schema: pa.Schema) -> spark.StructType:
    return spark.StructType([_spark_field(field, field.name) for field in schema])


def arrow_schema(schema: spark.StructType) -> pa.Schema:
    """That of the batches that Spark gives and takes."""
    for field in schema:
        _require_storable(field.dataType, field.name)
    return to_arrow_schema(schema, timezone="UTC")


def convert(
    batches: Iterable[pa.RecordBatch], schema: spark.StructType
) -> Iterator[pa.RecordBatch]:
    """Fails for a value that would change, such as a timestamp with nanoseconds."""
    # pyarrow will not cast to a NOT NULL field, even if it is only null where its record is.
    exact, nullable = arrow_schema(schema), arrow_schema(schema.toNullable())
    for batch in batches:
        columns = [_cast(*each) for each in zip(batch.columns, nullable, strict=True)]
        yield pa.record_batch(_Relabelled(pa.record_batch(columns, schema=nullable), exact))


@dataclass
class _Relabelled:
    batch: pa.RecordBatch
    schema: pa.Schema

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return self.schema.__arrow_c_schema__(), self.batch.__arrow_c_array__()[1]


def _cast(column: pa.Array, field: pa.Field) -> pa.Array:
    try:
        return column.cast(field.type)
    except pa.ArrowInvalid as error:
        raise InvalidArgument(
            f"Spark cannot hold a value of the column {field.name!r}: {error}"
        ) from None


def _spark_field(field: pa.Field, column: str) -> spark.StructField:
    return spark.StructField(field.name, _spark_type(field.type, column), field.nullable)


def _spark_type(arrow: pa.DataType, column: str) -> spark.DataType:
    if isinstance(arrow, pa.BaseExtensionType):
        return _spark_type(arrow.storage_type, column)
    if pa.types.is_struct(arrow):
        return spark.StructType([_spark_field(field, column) for field in arrow])
    if pa.types.is_map(arrow):
        key, item = _spark_type(arrow.key_type, column), _spark_type(arrow.item_type, column)
        return spark.MapType(key, item, arrow.item_field.nullable)
    if pa.types.is_list(arrow) or pa.types.is_fixed_size_list(arrow):
        return spark.ArrayType(_spark_type(arrow.value_type, column), arrow.value_field.nullable)
    if pa.types.is_date(arrow):
        return spark.DateType()
    if pa.types.is_timestamp(arrow):
        return spark.TimestampType() if arrow.tz else spark.TimestampNTZType()
    if pa.types.is_time(arrow) or (
        pa.types.is_decimal(arrow) and not 0 <= arrow.scale <= arrow.precision
    ):
        raise InvalidArgument(
            f"Spark has no type for the {arrow} in the column {column!r}; "
            "leave it out with the option 'columns'"
        )
    return WIDER.get(arrow) or from_arrow_type(arrow)


def _require_storable(given: spark.DataType, column: str) -> None:
    if isinstance(given, spark.StructType):
        for field in given:
            _require_storable(field.dataType, column)
    elif isinstance(given, spark.MapType):
        _require_storable(given.keyType, column)
        _require_storable(given.valueType, column)
    elif isinstance(given, spark.ArrayType):
        _require_storable(given.elementType, column)
    elif not isinstance(given, STORABLE):
        raise InvalidArgument(
            f"Zebra has no type for the {given.simpleString()} in the column {column!r}; cast it"
        )
