package dev.ingot.jmh.report;

import java.io.StringWriter;
import java.util.Map;
import java.util.SequencedMap;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/// Draws ratios as horizontal bars in SVG, from zero, with a line at 1. The XML writer escapes all text.
public final class BarChart {
    private static final int WIDTH = 720;
    private static final int LINE = 20;
    private static final int BAR = 14;
    private static final int LEFT = 56;
    private static final int TOP = 40;
    private static final int GAP = 6;
    private static final double LONGEST_BAR = WIDTH - 2 * LEFT;

    private final XMLStreamWriter xml;

    private BarChart(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static String svg(String title, SequencedMap<String, Double> ratios) {
        StringWriter text = new StringWriter();
        try {
            new BarChart(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).draw(title, ratios);
        } catch (XMLStreamException failure) {
            throw new IllegalStateException(failure);
        }
        return text + "\n";
    }

    private void draw(String title, SequencedMap<String, Double> ratios) throws XMLStreamException {
        double unit = LONGEST_BAR / ratios.values().stream().reduce(1.0, Math::max);
        int bottom = TOP + LINE * ratios.size();
        int height = bottom + LINE + GAP;
        open("svg", "width", WIDTH, "height", height, "font-family", "sans-serif", "font-size", 12);
        xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
        element("rect", "", "width", WIDTH, "height", height, "fill", "white");
        element("text", title, "x", LEFT, "y", LINE + GAP, "font-weight", "bold");
        element("rect", "", "x", LEFT + unit, "y", TOP - GAP, "width", 1, "height", bottom - TOP + GAP, "fill", "gray");
        element("text", "1x", "x", LEFT + unit, "y", bottom + BAR, "text-anchor", "middle");
        int top = TOP;
        for (Map.Entry<String, Double> bar : ratios.entrySet()) {
            double length = unit * bar.getValue();
            int baseline = top + BAR - 3;
            element("text", bar.getKey(), "x", LEFT - GAP, "y", baseline, "text-anchor", "end");
            element(
                    "rect",
                    "",
                    "x",
                    LEFT,
                    "y",
                    top,
                    "width",
                    length,
                    "height",
                    BAR,
                    "fill",
                    "steelblue",
                    "opacity",
                    0.85);
            element("text", MarkdownTable.figure(bar.getValue()) + "x", "x", LEFT + length + GAP, "y", baseline);
            top += LINE;
        }
        xml.writeEndDocument();
        xml.close();
    }

    private void element(String name, String text, Object... attributes) throws XMLStreamException {
        xml.writeCharacters("\n");
        open(name, attributes);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }

    /// Attributes come as names and values in turn.
    private void open(String name, Object... attributes) throws XMLStreamException {
        xml.writeStartElement(name);
        for (int i = 0; i < attributes.length; i += 2) {
            Object value = attributes[i + 1];
            xml.writeAttribute(
                    attributes[i].toString(),
                    value instanceof Double number ? MarkdownTable.figure(number) : value.toString());
        }
    }
}
