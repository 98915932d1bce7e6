package dev.ingot.codegen.value;

import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What is guaranteed of a value wherever a pipeline computes it.
///
/// @param range holds the value, or its code, when the form is ranged
/// @param step divides the value, when the form is [Form#INTEGER]
/// @param ascii each byte of a string is a character
/// @param stable a string's bytes last until the query ends
/// @param ascending values never fall from one row to the next, in the order of morsels
public record Shape(
        DataType type,
        Form form,
        Nulls nulls,
        Range range,
        long step,
        @Nullable Dictionary dictionary,
        boolean ascii,
        boolean stable,
        boolean ascending) {

    public enum Nulls {
        NEVER,
        SOMETIMES,
        ALWAYS
    }

    /// Any value of `type`, but not NULL.
    public static Shape of(DataType type) {
        return new Shape(type, Form.of(type.carrier()), Nulls.NEVER, rangeOf(type), 1, null, false, false, false);
    }

    public static Shape integer(DataType type, Range range) {
        return new Shape(
                type,
                type == Primitive.BOOLEAN ? Form.BOOLEAN : Form.INTEGER,
                Nulls.NEVER,
                range,
                1,
                null,
                false,
                false,
                false);
    }

    public static Shape of(ColumnFormat format) {
        Guarantees known = format.guarantees();
        Dictionary dictionary = format.dictionary();
        Shape plain = of(format.type());
        Form form = plain.form();
        Range range = known.range() == null ? plain.range() : known.range();
        if (dictionary != null) {
            form = Form.CODE;
            range = new Range(0, Math.max(0, dictionary.size() - 1));
        } else if (form == Form.WIDE && format.encoding() != Encoding.INT128) {
            form = Form.INTEGER;
        }
        return new Shape(
                format.type(),
                form,
                known.nullable() ? Nulls.SOMETIMES : Nulls.NEVER,
                range,
                1,
                dictionary,
                known.ascii(),
                known.stable(),
                known.ascending());
    }

    /// The values of `type` that fit in a `long`.
    public static Range rangeOf(DataType type) {
        if (type instanceof DecimalType decimal && decimal.carrier() == Carrier.LONG) {
            long largest = Math.powExact(10L, decimal.precision()) - 1;
            return new Range(-largest, largest);
        }
        if (type == Primitive.BOOLEAN) {
            return new Range(0, 1);
        }
        long least =
                type.carrier().isInteger() ? -1L << (Encoding.plain(type).width() * Byte.SIZE - 1) : Long.MIN_VALUE;
        return new Range(least, ~least);
    }

    /// Whether nothing but its type bounds it.
    public boolean isUnbounded() {
        return range.equals(rangeOf(type));
    }

    public boolean nullable() {
        return nulls != Nulls.NEVER;
    }

    /// This shape, admitting NULL too if `nullable`.
    public Shape orNull(boolean nullable) {
        return nullable && nulls == Nulls.NEVER ? with(Nulls.SOMETIMES) : this;
    }

    public Shape with(Nulls other) {
        return new Shape(type, form, other, range, step, dictionary, ascii, stable, ascending && other == Nulls.NEVER);
    }

    /// This shape, for an integer that is also known to lie in `other`.
    public Shape within(Range other) {
        Range both = form == Form.INTEGER && range.overlaps(other) ? range.intersect(other) : range;
        return new Shape(type, form, nulls, both, step, dictionary, ascii, stable, ascending);
    }

    /// This shape, for an integer that is also known to be a multiple of `divisor`.
    public Shape inStepsOf(long divisor) {
        return new Shape(type, form, nulls, range, divisor, dictionary, ascii, stable, ascending);
    }

    public Shape asStable() {
        return new Shape(type, form, nulls, range, step, dictionary, ascii, true, ascending);
    }

    public Shape unordered() {
        return new Shape(type, form, nulls, range, step, dictionary, ascii, stable, false);
    }

    /// This value in the form that holds any of its type: not a code, nor a wide decimal in one `long`.
    public Shape general() {
        Form general = Form.of(type.carrier());
        return general == form
                ? this
                : new Shape(type, general, nulls, Range.ALL, 1, null, ascii, stable || form == Form.CODE, ascending);
    }

    /// A shape that holds the values of both.
    public Shape merge(Shape other) {
        if (nulls == Nulls.ALWAYS || other.nulls == Nulls.ALWAYS) {
            return (nulls == Nulls.ALWAYS ? other : this).orNull(true);
        }
        if (form != other.form || !Objects.equals(dictionary, other.dictionary)) {
            return general().merge(other.general());
        }
        return new Shape(
                        type,
                        form,
                        nulls,
                        range.span(other.range),
                        step == other.step ? step : 1,
                        dictionary,
                        ascii && other.ascii,
                        stable && other.stable,
                        false)
                .orNull(other.nullable());
    }

    /// The narrowest encoding that holds it.
    public Encoding narrowestEncoding() {
        return form.isRanged() ? Encoding.narrowest(range) : Encoding.plain(type);
    }
}
