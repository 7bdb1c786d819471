# As much of a Stripe-like API as StripeSdkTest needs.
openapi: 3.0.3
info: {title: Payment intents, version: '1'}
paths:
  /v1/payment_intents:
    post:
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              required: [amount, currency]
              properties:
                amount: {type: integer}
                currency: {type: string}
                metadata: {type: object}
      responses: &intent
        '200':
          description: The intent
          content:
            application/json:
              schema:
                required: [id, object, amount, status]
                properties:
                  id: {type: string}
                  object: {enum: [payment_intent]}
                  amount: {type: integer}
                  metadata: {type: object}
                  status: {enum: [canceled, requires_capture, succeeded]}
        default: &error
          description: An error
          content:
            application/json:
              schema:
                properties:
                  error:
                    properties: {message: {type: string}, param: {type: string}}
  /v1/payment_intents/{intent}:
    get: {responses: *intent}
  /v1/payment_intents/{intent}/capture:
    post: {responses: *intent}
  /v1/refunds:
    post:
      responses:
        '200':
          description: The refund
          content:
            application/json:
              schema:
                required: [id, object]
                properties:
                  id: {type: string}
                  object: {enum: [refund]}
                  payment_intent: {type: string}
        default: *error
