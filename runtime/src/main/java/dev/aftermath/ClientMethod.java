package dev.aftermath;

import java.io.Serializable;

/** A method reference such as {@code PaymentClient::charge}. It is never called: being serializable tells which method it names. */
public interface ClientMethod extends Serializable {

    interface Of0<T> extends ClientMethod {
        void call(T client) throws Exception;
    }

    interface Of1<T, A> extends ClientMethod {
        void call(T client, A a) throws Exception;
    }

    interface Of2<T, A, B> extends ClientMethod {
        void call(T client, A a, B b) throws Exception;
    }

    interface Of3<T, A, B, C> extends ClientMethod {
        void call(T client, A a, B b, C c) throws Exception;
    }

    interface Of4<T, A, B, C, D> extends ClientMethod {
        void call(T client, A a, B b, C c, D d) throws Exception;
    }

    interface Of5<T, A, B, C, D, E> extends ClientMethod {
        void call(T client, A a, B b, C c, D d, E e) throws Exception;
    }

    interface Of6<T, A, B, C, D, E, F> extends ClientMethod {
        void call(T client, A a, B b, C c, D d, E e, F f) throws Exception;
    }
}
