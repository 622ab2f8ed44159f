/** What the two ends of the Colyseus adapter agree on. */

/** The one kind of room. */
export const ROOM_NAME = 'flight';

/** The one type of message, whose bytes are the protocol's. */
export const MESSAGE_TYPE = 0;
