// What the fields accept. Each rule gives the message for a wrong value, and nothing for a right one.

const HTTP_METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS', 'TRACE'];
const LARGEST = 999_999_999;

export const optional = (rule) => (value) => (value === '' ? '' : rule(value));

export const wholeNumber = (least, most = LARGEST) => (value) =>
  (/^\d+$/.test(value) && value >= least && value <= most ? ''
    : `Enter a whole number from ${least}${most < LARGEST || value > most ? ` to ${most.toLocaleString('en')}` : ''}.`);

export const oneOf = (choices, noun) => (value) => (choices.includes(value) ? '' : `Choose a ${noun} from the list.`);

export const time = (value) => (/^\d{1,7}(\.\d{1,3})?m?s$/.test(value) ? '' : 'Enter a time such as 250ms or 2s.');

export const errorCode = (value) => (/^\w+$/.test(value) ? '' : 'Enter one code, with no spaces.');

/** Any count may follow a moment that has one. */
export const moment = (moments) => (value) => {
  const kind = (text) => text.replace(/:\d{1,18}$/, ':');
  return !value.endsWith(':') && moments.some((each) => kind(each) === kind(value)) ? ''
    : 'Choose a moment from the list. Its number may be changed.';
};

/** An HTTP client may call paths that it doesn't declare, so only the form of those can be checked. */
export const calls = ({ protocol, operations }) => (value) => {
  const [method, path = '/', ...more] = value.split(/\s+/);
  return protocol !== 'http' || operations.includes(value)
    || (HTTP_METHODS.includes(method.toUpperCase()) && path.startsWith('/') && more.length === 0) ? ''
    : `Enter a method and a path, such as ${operations[0] ?? 'POST /charges'}.`;
};

export const ownPath = (value) => (/^\/(?!\/)[!-~]*$/.test(value) ? '' : 'Enter a path of this application, such as /orders/{id}.');
