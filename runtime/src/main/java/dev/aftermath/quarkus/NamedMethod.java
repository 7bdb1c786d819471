package dev.aftermath.quarkus;

import dev.aftermath.ClientMethod;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;

/** The method that a reference names, and the client type that it was written on, which may have inherited it. */
record NamedMethod(Class<?> client, Method method) {

    static NamedMethod of(ClientMethod reference) {
        try {
            Method writeReplace = reference.getClass().getDeclaredMethod("writeReplace");
            writeReplace.setAccessible(true);
            SerializedLambda lambda = (SerializedLambda) writeReplace.invoke(reference);
            if (lambda.getCapturedArgCount() > 0 || lambda.getImplMethodKind() == MethodHandleInfo.REF_invokeStatic) {
                throw new IllegalArgumentException(
                        "target(...) needs a method reference on the client's type, such as PaymentClient::charge, and not a lambda or client::charge.");
            }
            ClassLoader loader = reference.getClass().getClassLoader();
            Class<?> client = MethodType.fromMethodDescriptorString(lambda.getInstantiatedMethodType(), loader)
                    .parameterType(0);
            MethodType signature = MethodType.fromMethodDescriptorString(lambda.getImplMethodSignature(), loader);
            return new NamedMethod(client, client.getMethod(lambda.getImplMethodName(), signature.parameterArray()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    "target(...) needs a reference to a public method of a client, such as PaymentClient::charge.", e);
        }
    }

    @Override
    public String toString() {
        return client.getSimpleName() + "::" + method.getName();
    }
}
