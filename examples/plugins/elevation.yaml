# An OpenAPI plugin: Open-Meteo's elevation service, which needs no key.
openapi: 3.0.3
info: {title: Elevation, version: "1"}
servers:
  - url: https://api.open-meteo.com
paths:
  /v1/elevation:
    get:
      operationId: at
      summary: The height of the ground above sea level, in metres
      parameters:
        - {name: latitude, in: query, required: true, schema: {type: number, minimum: -90, maximum: 90}}
        - {name: longitude, in: query, required: true, schema: {type: number, minimum: -180, maximum: 180}}
      responses:
        "200": {description: The elevation}
