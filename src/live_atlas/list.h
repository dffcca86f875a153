/* Circular lists, linked through their items. A list's head is a link of its own. */
#ifndef TXB_LIVE_ATLAS_LIST_H
#define TXB_LIVE_ATLAS_LIST_H

#include <stddef.h>

typedef struct txb_list_node {
    struct txb_list_node *previous, *next;
} txb_list_node;

static inline void *txb_list_get_owner(txb_list_node *link, size_t offset)
{
    return (char *)link - offset;
}

#define TXB_LIST_OWNER(link, type, member) \
    ((type *)txb_list_get_owner(link, offsetof(type, member)))

/* Makes an empty list, or a link that is in none. */
static inline void txb_list_init(txb_list_node *link)
{
    *link = (txb_list_node){link, link};
}

static inline bool txb_list_is_empty(const txb_list_node *link)
{
    return link->next == link;
}

static inline void txb_list_remove(txb_list_node *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    txb_list_init(link);
}

/* Takes the link out of any list that it is in, and makes it the last of this one. */
static inline void txb_list_append(txb_list_node *head, txb_list_node *link)
{
    txb_list_remove(link);
    *link = (txb_list_node){head->previous, head};
    head->previous->next = link;
    head->previous = link;
}

#endif
