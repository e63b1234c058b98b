"""`[stock.NAME]` and `[nesting]`: the material, and how hard to work at saving it."""

from fabrication.spec.fields import Count, Distance, Length, Section, Size2, key


class StockSpec(Section):
    size: Size2 = key(doc="Width and height of one sheet.")
    thickness: Length = key(doc="As measured: every slot follows it.")
    sheets: Count | None = key(None, doc="How many you have. Leave it out for as many as it takes.")
    margin: Distance = key("1/8 in", doc="From the sheet's edge to any cut path.")
    gap: Distance = key("1.5 mm", doc="Between the cut paths of two parts.")
    price: float | None = key(None, ge=0, doc="Of one sheet, in any currency.")


class NestingSpec(Section):
    effort: int = key(2, ge=0, le=5, doc="How long to search for a layout on fewer sheets.")
