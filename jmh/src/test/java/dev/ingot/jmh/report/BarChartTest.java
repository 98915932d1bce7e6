package dev.ingot.jmh.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class BarChartTest {
    @Test
    void textStaysTextAndBarsAreInProportion() throws Exception {
        String svg = BarChart.svg("</text><b> & \"", new TreeMap<>(Map.of("a < b", 2.0, "c", 4.0)));
        Element root = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)))
                .getDocumentElement();
        assertThat(root.getTextContent()).contains("</text><b> & \"", "a < b", "4.00x");
        assertThat(widthFromEnd(root, 1)).isEqualTo(2 * widthFromEnd(root, 2));
    }

    private static double widthFromEnd(Element root, int place) {
        NodeList rectangles = root.getElementsByTagName("rect");
        return Double.parseDouble(((Element) rectangles.item(rectangles.getLength() - place)).getAttribute("width"));
    }
}
