openapi: 3.1.0
info: {title: Shop, version: 1}
servers:
  - url: https://shop.invalid/{version}
    variables: {version: {default: v1}}
paths:
  /orders:
    post:
      parameters:
        - {name: X-Request-Id, in: header, description: Makes the request idempotent., schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json: &order
            schema: {$ref: '#/components/schemas/Order'}
          application/x-www-form-urlencoded: *order
      responses:
        '202': &one
          description: An order
          content: {application/json: *order}
        4XX:
          description: An error
          content:
            application/problem+json:
              schema: {$ref: 'errors.json#/Problem'}
    get:
      parameters:
        - {name: limit, in: query, schema: {type: integer, maximum: 50}}
        - {name: page, in: query, schema: {type: integer, default: 0}}
        - {name: ids, in: query, explode: false, schema: {type: array, items: {type: integer}}}
        - {name: created, in: query, style: deepObject, schema: {properties: {gte: {type: integer}}}}
      responses:
        '200':
          description: A page
          content:
            application/json:
              schema:
                required: [results, has_more, next_cursor]
                properties:
                  results: {type: array, items: {$ref: '#/components/schemas/Order'}}
                  has_more: {type: boolean, example: true}
                  next_cursor: {type: [string, 'null'], example: abc}
                  total: {type: integer}
  /orders/{order_no}:
    parameters:
      - {name: order_no, in: path, required: true, schema: {type: integer}}
    get: {responses: {'200': *one}}
    delete: {responses: {'204': {description: Gone}}}
  /orders/{order_no}/capture:
    post: {responses: {'200': *one}}
  /orders/{order_no}:cancel:
    post: {responses: {'200': *one}}
  /orders/{order_no}/refund:
    post:
      responses:
        '201':
          description: A refund
          content: {application/json: {schema: {properties: {cents: {type: integer}}}}}
  /orders/{order_no}/parcels:
    post:
      responses:
        '201':
          description: A parcel
          content:
            application/json:
              schema:
                properties:
                  parcel:
                    properties:
                      id: {type: string, pattern: '^P-[A-Z0-9]*$', minLength: 10, maxLength: 10}
                      grams: {type: integer}
  /products/{sku}:
    get:
      responses:
        '200':
          description: A product
          content:
            application/json:
              schema: {properties: {sku: {type: string}, name: {type: string}}}
              example: {sku: example, name: Book}
components:
  securitySchemes:
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /oauth/token, scopes: {}}}}
  schemas:
    Order:
      type: object
      additionalProperties: false
      required: [order_no, cents]
      properties:
        order_no: {type: integer, readOnly: true}
        cents: {type: integer, minimum: 1}
        country: {type: string, default: NO}
        status: {enum: [cancelled, captured, created]}
        pin: {type: string, writeOnly: true}
        lines:
          type: array
          items: {required: [sku], properties: {sku: {type: string}, gift: {type: boolean}}}
        parent: {$ref: '#/components/schemas/Order'}
