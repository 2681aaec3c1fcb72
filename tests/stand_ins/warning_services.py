"""The warning services, with nothing in force. Each refuses a query that the real one would not understand."""

from tests.stand_ins.server import Request, Response

NWS_PATH, QWEATHER_PATH, BRIGHT_SKY_PATH = "/alerts/active", "/weatheralert/v1/current/", "/alerts"
ECCC_PATH, HKO_PATH = "/collections/weather-alerts/items", "/weatherAPI/opendata/weather.php"
WARNING_SERVICES = ("NWS", "ECCC", "BRIGHT_SKY", "HKO")


def no_warnings(request: Request) -> Response | None:
    """None for another service's path."""
    path, query = request.path, request.query
    if path == NWS_PATH:
        return Response({"features": []})
    if path == ECCC_PATH:
        west, south, east, north = map(float, query["bbox"].split(","))
        assert query["f"] == "json" and -142 < west <= east < -52 and 41 < south <= north < 84
        return Response({"features": []})
    if path == BRIGHT_SKY_PATH:
        assert 47 < float(query["lat"]) < 56 and 5 < float(query["lon"]) < 16
        return Response({"alerts": []})
    if path == HKO_PATH:
        assert query["dataType"] in ("warnsum", "warningInfo") and query["lang"] in ("en", "tc", "sc")
        return Response({})
    if path.startswith(QWEATHER_PATH):
        assert ("Authorization" in request.headers) != ("X-QW-Api-Key" in request.headers)
        return Response({"metadata": {"zeroResult": True}})
    return None


def from_nws(*messages: dict[str, object]) -> dict[str, object]:
    """An answer whose messages differ from a plain one as given."""
    plain = {"event": "Flood Warning", "senderName": "NWS Miami FL", "status": "Actual", "messageType": "Alert"}
    return {"features": [{"properties": plain | message} for message in messages]}
